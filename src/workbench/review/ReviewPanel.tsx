/** The published picture, its validation report, the comments on it, and the decision. */

import { Check, MessageSquareCheck } from "lucide-react";
import { useState } from "react";
import { failedWith, post, tool, withQuery } from "../api/client.ts";
import { refresh, useAction } from "../api/queries.ts";
import type { Review } from "../api/types.ts";
import { useEditor } from "../editor/context.ts";
import type { Panel } from "../editor/panel.ts";
import { waitUntilSent } from "../room/rooms.ts";
import { ProblemCounts, Problems } from "../source/Problems.tsx";
import { Button, Input, Time } from "../ui/controls.tsx";
import { Dialog, showDialog } from "../ui/dialog.tsx";
import { Loaded, Notice, Picture } from "../ui/states.tsx";
import { Comments, NewComment } from "./Comments.tsx";
import { decisions, t } from "./messages.ts";
import { CommentCount, Pins } from "./Pins.tsx";
import { useReview } from "./review.ts";
import "./review.css";

export const reviewPanel: Panel = {
  id: "review",
  icon: MessageSquareCheck,
  title: () => t.review,
  Content,
  Count: CommentCount,
  Overlay: Pins,
};

function Content() {
  const { drawing, readOnly, stage } = useEditor();
  const query = useReview(drawing.id, drawing.revision);
  // The last decision that was read must not stay on show, since the build no longer accepts it.
  if (failedWith(query.error, "unreadable")) {
    return (
      <div className="panel-body">
        <Notice tone="error">{query.error?.message}</Notice>
      </div>
    );
  }
  return (
    <Loaded query={query}>
      {(review) => (
        <>
          <div className="panel-body stack review">
            <DecisionNotice review={review} />
            {!review.errors && <PublishedPicture id={drawing.id} revision={review.revision} />}
            <div className="row">
              <h3 className="grow">{t.report}</h3>
              <ProblemCounts diagnostics={review.diagnostics} />
            </div>
            <Problems diagnostics={review.diagnostics} onPick={({ ids }) => stage.show(ids)} />
            {(!readOnly || review.comments.length > 0) && <h3>{t.comments}</h3>}
            {!readOnly && <NewComment revision={review.revision} />}
            <Comments comments={review.comments} />
          </div>
          {!readOnly && !review.signed_off && <DecisionForm review={review} />}
        </>
      )}
    </Loaded>
  );
}

function DecisionNotice({ review }: { review: Review }) {
  const { decision, by, at, notes, current, signed_off, exhausted } = review;
  if (!decision || !by) return <Notice tone="neutral">{t.unreviewed}</Notice>;
  const needsWork = exhausted || (current && decision === "needs_revision");
  return (
    <Notice tone={signed_off ? "success" : needsWork ? "warning" : "neutral"}>
      <strong>{decisions[decision](by.name)}</strong>{" "}
      {at && (
        <span className="small muted">
          · <Time at={at} />
        </span>
      )}
      {notes && <p>{notes}</p>}
      {!current && <p>{t.changedSince}</p>}
      {current && decision === "passed" && !signed_off && <p>{t.agentOnly}</p>}
      {exhausted && <p>{t.exhausted}</p>}
    </Notice>
  );
}

function PublishedPicture({ id, revision }: { id: string; revision: string }) {
  const src = withQuery("/api/export", { id, format: "png", revision });
  const enlarged = (
    <Dialog wide title={t.picture}>
      <Picture className="framed grow printed" src={src} alt={t.picture} />
    </Dialog>
  );
  return (
    <button type="button" aria-label={t.enlarge} onClick={() => showDialog(enlarged)}>
      <Picture className="framed printed" src={src} alt={t.picture} />
    </button>
  );
}

function DecisionForm({ review }: { review: Review }) {
  const { drawing } = useEditor();
  const [notes, setNotes] = useState("");
  const decide = useAction(async (passed: boolean) => {
    await waitUntilSent();
    // The revision is that of the picture on show, so nobody passes what they have not seen.
    const values = { drawing: drawing.id, expected_revision: review.revision, notes: notes.trim() };
    const sent = passed
      ? post("/api/sign-off", values)
      : tool("record_review", { ...values, decision: "skipped" });
    await sent.finally(() => refresh("reviews"));
    setNotes("");
  });
  return (
    <footer className="decide stack">
      {review.errors > 0 && <p className="small muted">{t.blocked}</p>}
      <Input label={t.notes} value={notes} onChange={setNotes} />
      <div className="row">
        <Button disabled={decide.isPending} onClick={() => decide.mutate(false)}>
          {t.skip}
        </Button>
        <Button
          look="primary"
          icon={Check}
          disabled={decide.isPending || review.errors > 0}
          onClick={() => decide.mutate(true)}
        >
          {t.pass}
        </Button>
      </div>
    </footer>
  );
}
