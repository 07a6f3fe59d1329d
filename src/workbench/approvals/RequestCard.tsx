/** One request of an agent: what it asks, what would change, and where the drawing is shown. */

import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { get, withQuery } from "../api/client.ts";
import { useLibrary, useThumbnail } from "../api/queries.ts";
import type { ApprovalRequest, Difference } from "../api/types.ts";
import { lookUp } from "../app/i18n.ts";
import { appearance } from "../app/preferences.ts";
import { Link } from "../app/route.tsx";
import { useStore } from "../app/store.ts";
import { Changes } from "../history/Changes.tsx";
import { Time } from "../ui/controls.tsx";
import { Loaded, Picture } from "../ui/states.tsx";
import { consequences, requestTexts, t } from "./messages.ts";
import "./approvals.css";

export function RequestSummary({ request }: { request: ApprovalRequest }) {
  const { actor, tool, action, arguments: given } = request;
  const text =
    tool === "restore_version"
      ? t.restore(Number(given.version))
      : lookUp(requestTexts, tool in requestTexts ? tool : action);
  return (
    <>
      <strong>{actor.name}</strong> {text}
    </>
  );
}

/** The children are the buttons that decide it. */
export function RequestCard({
  request,
  children,
}: {
  request: ApprovalRequest;
  children: ReactNode;
}) {
  const { drawing, at, pages, action, has_outcome } = request;
  return (
    <article className="request stack" aria-label={drawing}>
      <header>
        <p>
          <RequestSummary request={request} />
        </p>
        <p className="small muted">
          <Link to={{ drawing }} className="link">
            {drawing}
          </Link>{" "}
          · {pages.length ? t.shownOn(pages.join(", ")) : t.onNoPage} · <Time at={at} />
        </p>
      </header>
      {has_outcome ? <Outcome request={request} /> : <AsItIs drawing={drawing} />}
      <footer className="row wrap">
        <p className="small muted grow">{lookUp(consequences, action)}</p>
        <div className="row">{children}</div>
      </footer>
    </article>
  );
}

function Outcome({ request: { id } }: { request: ApprovalRequest }) {
  const { dark } = useStore(appearance);
  const changes = useQuery({
    queryKey: ["requested-changes", id],
    queryFn: () => get(`/api/approvals/${id}/changes`) as Promise<Difference>,
    staleTime: Infinity,
  });
  return (
    <div className="request-outcome">
      <Scrolling label={t.beforeAndAfter}>
        <Picture
          className="framed"
          alt={t.beforeAndAfter}
          src={withQuery(`/api/approvals/${id}/picture`, { dark })}
        />
      </Scrolling>
      <Scrolling label={t.wouldChange}>
        <Loaded query={changes}>{(difference) => <Changes difference={difference} />}</Loaded>
      </Scrolling>
    </div>
  );
}

function Scrolling({ label, children }: { label: string; children: ReactNode }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
    <section aria-label={label} tabIndex={0}>
      {children}
    </section>
  );
}

function AsItIs({ drawing }: { drawing: string }) {
  const revision = useLibrary().data?.drawings.find(({ id }) => id === drawing)?.revision;
  return <Picture className="framed" alt={t.asItIs} src={useThumbnail(drawing, { revision })} />;
}
