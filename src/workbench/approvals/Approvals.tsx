/** What agents have asked for, and only a person may allow. */

import { useQuery } from "@tanstack/react-query";
import { Bot, ShieldCheck } from "lucide-react";
import { useEffect } from "react";
import { toast } from "sonner";
import { get, post } from "../api/client.ts";
import { refresh, useAction, useLibrary, useSession, useThumbnail } from "../api/queries.ts";
import type { ApprovalRequest } from "../api/types.ts";
import { lookUp } from "../app/i18n.ts";
import { go, Link, route } from "../app/route.tsx";
import { settle } from "../room/rooms.ts";
import { Button, Time } from "../ui/controls.tsx";
import { Column, Page } from "../ui/page.tsx";
import { Empty, Loaded, Notice, Picture } from "../ui/states.tsx";
import { t, wishes } from "./messages.ts";

function useRequests() {
  const { canEdit } = useSession();
  return useQuery({
    queryKey: ["approvals"],
    queryFn: async () => (await get("/api/approvals")).requests,
    enabled: canEdit,
  });
}

export function ApprovalCount() {
  const count = useRequests().data?.length;
  return count ? <span className="count">{count}</span> : null;
}

const told = new Set<string>();

/** Tells of a request that the person is not already looking at. */
export function useApprovalAlerts() {
  const requests = useRequests().data;
  useEffect(() => {
    const { drawing: open } = route.value.place;
    for (const request of requests ?? []) {
      const { id, drawing } = request;
      if (told.has(id)) continue;
      told.add(id);
      // Outside the editor the sidebar counts them, and the open drawing has its banner.
      if (!open || drawing === open) continue;
      toast(
        <span>
          <Wish request={request} />
        </span>,
        {
          description: drawing,
          duration: 15_000,
          action: { label: t.look, onClick: () => go({ page: "approvals" }) },
        },
      );
    }
  }, [requests]);
}

export function ApprovalsPage() {
  return (
    <Page title={t.approvals}>
      <Loaded query={useRequests()}>
        {(requests) =>
          requests.length ? (
            <Column intro={t.intro}>
              <ul className="rows">
                {requests.map((request) => (
                  <Row key={request.id} request={request} />
                ))}
              </ul>
            </Column>
          ) : (
            <Empty icon={ShieldCheck} title={t.empty} text={t.intro} />
          )
        }
      </Loaded>
    </Page>
  );
}

function Row({ request }: { request: ApprovalRequest }) {
  const { drawing, at } = request;
  const revision = useLibrary().data?.drawings.find(({ id }) => id === drawing)?.revision;
  return (
    <li className="stack tight">
      <div className="row wrap">
        <Picture className="framed stamp" src={useThumbnail(drawing, { revision })} />
        <div className="grow">
          <Wish request={request} />
          <div className="small muted">
            <Link to={{ drawing }} className="link">
              {drawing}
            </Link>{" "}
            · <Time at={at} />
          </div>
        </div>
        <Verdict request={request} />
      </div>
      <details className="call">
        <summary className="small muted">{t.details}</summary>
        <pre>{`${request.tool} ${JSON.stringify(request.arguments, null, 2)}`}</pre>
      </details>
    </li>
  );
}

/** The requests about one drawing, as banners over it. */
export function ApprovalBanners({ drawing }: { drawing: string }) {
  return useRequests()
    .data?.filter((request) => request.drawing === drawing)
    .map((request) => (
      <Notice
        key={request.id}
        tone="accent"
        icon={Bot}
        actions={<Verdict request={request} compact />}
      >
        <Wish request={request} />
      </Notice>
    ));
}

function Wish({ request: { actor, action } }: { request: ApprovalRequest }) {
  return (
    <>
      <strong>{actor.name}</strong> {lookUp(wishes, action)}
    </>
  );
}

function Verdict({ request, compact }: { request: ApprovalRequest; compact?: boolean }) {
  const decide = useAction(async (approve: boolean) => {
    await settle();
    await post(`/api/approvals/${request.id}`, { approve }).finally(() => refresh("approvals"));
    toast(approve ? t.approved : t.denied);
  });
  return (
    <>
      <Button compact={compact} disabled={decide.isPending} onClick={() => decide.mutate(false)}>
        {t.deny}
      </Button>
      <Button
        compact={compact}
        look="primary"
        disabled={decide.isPending}
        onClick={() => decide.mutate(true)}
      >
        {t.approve}
      </Button>
    </>
  );
}
