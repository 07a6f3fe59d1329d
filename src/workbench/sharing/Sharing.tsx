/** Links to a drawing's viewer page. */

import { useQuery } from "@tanstack/react-query";
import { Link2 } from "lucide-react";
import { useState } from "react";
import { toast } from "sonner";
import { get, tool } from "../api/client.ts";
import { refresh, useAction, useSession } from "../api/queries.ts";
import type { Share } from "../api/types.ts";
import { Link } from "../app/route.tsx";
import { waitUntilSent } from "../room/rooms.ts";
import { CopyField } from "../ui/CopyField.tsx";
import { Badge, Button, Time } from "../ui/controls.tsx";
import { Dialog, FormDialog, showDialog } from "../ui/dialog.tsx";
import { Options } from "../ui/options.tsx";
import { Column, Page } from "../ui/page.tsx";
import { Empty, Loaded, Notice } from "../ui/states.tsx";
import { audienceHints, audiences, t } from "./messages.ts";

const useShares = (drawing?: string) =>
  useQuery({
    queryKey: ["shares", drawing],
    queryFn: async () => (await get("/api/shares", { drawing })).shares,
    gcTime: 0,
  });

export const showSharing = (drawing: string, name = drawing) =>
  showDialog(<ShareDialog drawing={drawing} name={name} />);

interface ShareProps {
  drawing: string;
  name: string;
}

function ShareDialog(props: ShareProps) {
  const { canEdit } = useSession();
  return (
    <Dialog title={t.title(props.name)} description={t.text}>
      <Loaded query={useShares(props.drawing)}>
        {([share]) => (
          <>
            {share && <CopyField label={t.link} text={share.url} />}
            {share?.current === false && <Notice tone="warning">{t.outdated}</Notice>}
            {canEdit && <Controls {...props} share={share} />}
            {!canEdit && (
              <p className="muted">{share ? audienceHints[share.access] : t.notShared}</p>
            )}
          </>
        )}
      </Loaded>
    </Dialog>
  );
}

function Controls({ drawing, name, share }: ShareProps & { share: Share | undefined }) {
  const { proxy } = useSession();
  const [access, setAccess] = useState(share?.access ?? "workspace");
  const send = async (confirmed: boolean) => {
    await waitUntilSent();
    const done = await tool("request_share", { drawing, access }, { confirmed });
    await refresh("shares");
    // A fence may just have been given its id.
    showSharing(done.share.drawing, name);
  };
  const publish = useAction(async () => {
    if (access !== "public") return send(false);
    showDialog(
      <FormDialog
        title={t.publicTitle}
        description={t.publicText}
        action={t.publicAction}
        onSubmit={() => send(true)}
      />,
    );
  });
  const revoke = useAction(async () => {
    await tool("revoke_share", { drawing });
    toast(t.revoked);
  });
  return (
    <>
      <Options
        label={t.access}
        value={access}
        options={audiences}
        hints={proxy ? audienceHints : { ...audienceHints, organization: t.needsProxy }}
        unavailable={proxy ? [] : ["organization"]}
        onChange={setAccess}
      />
      <div className="row">
        {share && (
          <Button busy={revoke.isPending} onClick={() => revoke.mutate()}>
            {t.revoke}
          </Button>
        )}
        <span className="grow" />
        <Button
          look="primary"
          busy={publish.isPending}
          disabled={share?.current && share.access === access}
          onClick={() => publish.mutate()}
        >
          {share ? t.republish : t.publish}
        </Button>
      </div>
    </>
  );
}

export function SharesPage() {
  return (
    <Page title={t.shares}>
      <Loaded query={useShares()}>
        {(shares) =>
          shares.length ? (
            <Column>
              <ul className="rows">
                {shares.map(({ drawing, access, author, at, current }) => (
                  <li key={drawing} className="row">
                    <div className="grow">
                      <Link to={{ drawing }} className="link">
                        {drawing}
                      </Link>
                      <div className="small muted">
                        {author} · <Time at={at} />
                      </div>
                    </div>
                    {!current && <Badge tone="warning">{t.behind}</Badge>}
                    <Badge tone={access === "public" ? "info" : "neutral"}>
                      {audiences[access]}
                    </Badge>
                    <Button compact onClick={() => showSharing(drawing)}>
                      {t.manage}
                    </Button>
                  </li>
                ))}
              </ul>
            </Column>
          ) : (
            <Empty icon={Link2} title={t.empty} text={t.emptyText} />
          )
        }
      </Loaded>
    </Page>
  );
}
