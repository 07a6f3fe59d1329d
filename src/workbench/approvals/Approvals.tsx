/** Lists agents' requests for approval, and lets a person approve or decline them. */

import { useQuery } from "@tanstack/react-query";
import { Bot, ShieldCheck } from "lucide-react";
import { useEffect } from "react";
import { toast } from "sonner";
import { get, post } from "../api/client.ts";
import { useServerEvent } from "../api/events.ts";
import { refresh, useAction, useSession } from "../api/queries.ts";
import type { ApprovalRequest } from "../api/types.ts";
import { navigate, route } from "../app/route.tsx";
import { waitUntilSent } from "../room/rooms.ts";
import { Button } from "../ui/controls.tsx";
import { closeDialog, Dialog, showDialog } from "../ui/dialog.tsx";
import { Column, Page } from "../ui/page.tsx";
import { Empty, Loaded, Notice } from "../ui/states.tsx";
import { t } from "./messages.ts";
import { RequestCard, RequestSummary } from "./RequestCard.tsx";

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
  // A request lapses when its drawing changes.
  useServerEvent((event) => {
    if (event.type !== "library") return;
    const touched = [...event.removed, ...event.changed.map(({ id }) => id)];
    if (requests?.some(({ drawing }) => touched.includes(drawing))) refresh("approvals");
  });
  useEffect(() => {
    const { drawing: open } = route.value.place;
    for (const id of notified) {
      if (requests && !requests.some((request) => request.id === id)) toast.dismiss(id);
    }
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
          id,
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
                  <li key={request.id}>
                    <RequestCard request={request}>
                      <DecisionButtons request={request} />
                    </RequestCard>
                  </li>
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

/** The requests about one drawing, as banners over it. */
export function ApprovalBanners({ drawing }: { drawing: string }) {
  return useRequests()
    .data?.filter((request) => request.drawing === drawing)
    .map((request) => (
      <Notice
        key={request.id}
        tone="accent"
        icon={Bot}
        actions={
          <>
            <Button
              compact
              look="quiet"
              onClick={() => showDialog(<RequestDialog id={request.id} />)}
            >
              {t.details}
            </Button>
            <DecisionButtons request={request} compact />
          </>
        }
      >
        <RequestSummary request={request} />
      </Notice>
    ));
}

function RequestDialog({ id }: { id: string }) {
  const request = useRequests().data?.find((each) => each.id === id);
  // Someone else may decide it, and it lapses when its drawing changes.
  useEffect(() => {
    if (!request) closeDialog();
  }, [request]);
  return (
    <Dialog title={t.request} wide>
      {request && (
        <RequestCard request={request}>
          <DecisionButtons request={request} />
        </RequestCard>
      )}
    </Dialog>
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
