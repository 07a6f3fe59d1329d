/** Lists agents' requests for approval, and lets a person approve or decline them. */

import { useQuery } from "@tanstack/react-query";
import { Bot, ShieldCheck } from "lucide-react";
import { useEffect } from "react";
import { toast } from "sonner";
import { get, post } from "../api/client.ts";
import { refresh, useAction, useLibrary, useSession, useThumbnail } from "../api/queries.ts";
import type { ApprovalRequest } from "../api/types.ts";
import { lookUp } from "../app/i18n.ts";
import { Link, navigate, route } from "../app/route.tsx";
import { waitUntilSent } from "../room/rooms.ts";
import { Button, Time } from "../ui/controls.tsx";
import { Column, Page } from "../ui/page.tsx";
import { Empty, Loaded, Notice, Picture } from "../ui/states.tsx";
import { requestTexts, t } from "./messages.ts";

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

const notified = new Set<string>();

/** Shows a toast for a request that the person is not already looking at. */
export function useApprovalAlerts() {
  const requests = useRequests().data;
  useEffect(() => {
    const { drawing: open } = route.value.place;
    for (const request of requests ?? []) {
      const { id, drawing } = request;
      if (notified.has(id)) continue;
      notified.add(id);
      // Outside the editor the sidebar counts them, and the open drawing has its banner.
      if (!open || drawing === open) continue;
      toast(
        <span>
          <RequestSummary request={request} />
        </span>,
        {
          description: drawing,
          duration: 15_000,
          action: { label: t.look, onClick: () => navigate({ page: "approvals" }) },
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
          <RequestSummary request={request} />
          <div className="small muted">
            <Link to={{ drawing }} className="link">
              {drawing}
            </Link>{" "}
            · <Time at={at} />
          </div>
        </div>
        <DecisionButtons request={request} />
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
        actions={<DecisionButtons request={request} compact />}
      >
        <RequestSummary request={request} />
      </Notice>
    ));
}

function RequestSummary({ request: { actor, action } }: { request: ApprovalRequest }) {
  return (
    <>
      <strong>{actor.name}</strong> {lookUp(requestTexts, action)}
    </>
  );
}

function DecisionButtons({ request, compact }: { request: ApprovalRequest; compact?: boolean }) {
  const decide = useAction(async (approve: boolean) => {
    await waitUntilSent();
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
