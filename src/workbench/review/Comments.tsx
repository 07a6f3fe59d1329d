import { Check } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { tool } from "../api/client.ts";
import { useAction } from "../api/queries.ts";
import type { Comment, Remark } from "../api/types.ts";
import { common, lookUp } from "../app/i18n.ts";
import { useRouteParams } from "../app/route.tsx";
import { useStore } from "../app/store.ts";
import { itemOf, labelsOf, outlinesOf } from "../canvas/items.ts";
import { useEditor } from "../editor/context.ts";
import { waitUntilSent } from "../room/rooms.ts";
import { Badge, Button, Input, Select, submitting, Time } from "../ui/controls.tsx";
import { Notice } from "../ui/states.tsx";
import { shapes, t } from "./messages.ts";

const MOST_CHIPS = 6;
const LONGEST_COMMENT = 1000;

export function Comments({ comments }: { comments: Comment[] }) {
  const resolved = comments.filter((comment) => comment.resolved);
  const thread = (comment: Comment) => <Thread key={comment.id} comment={comment} />;
  return (
    <>
      {comments.filter((comment) => !comment.resolved).map(thread)}
      {resolved.length > 0 && (
        <details className="resolved">
          <summary className="small muted">{t.resolved(resolved.length)}</summary>
          <div className="stack">{resolved.map(thread)}</div>
        </details>
      )}
    </>
  );
}

function Thread({ comment }: { comment: Comment }) {
  const { drawing, readOnly } = useEditor();
  const { id, ids, resolved, replies } = comment;
  const box = useRef<HTMLElement>(null);
  const isPicked = useRouteParams().comment === String(id);
  const [reply, setReply] = useState("");
  const answer = useAction(async (resolved: boolean) => {
    await tool("resolve_comment", {
      drawing: drawing.id,
      comment: id,
      reply: reply.trim() || undefined,
      resolved,
    });
    setReply("");
  });
  useEffect(() => {
    if (isPicked) box.current?.scrollIntoView({ block: "nearest" });
  }, [isPicked]);
  return (
    <article
      ref={box}
      className="box stack thread"
      aria-label={t.comment(id)}
      aria-current={isPicked}
    >
      <div className="row wrap">
        <span className="pin">{resolved ? <Check /> : id}</span>
        <Items ids={ids} />
      </div>
      {[comment, ...replies].map((remark) => (
        <RemarkView key={remark.at} remark={remark} />
      ))}
      {!readOnly && (
        <form className="row" onSubmit={submitting(() => reply.trim() && answer.mutate(resolved))}>
          <Input label={t.reply} value={reply} onChange={setReply} />
          <Button busy={answer.isPending} onClick={() => answer.mutate(!resolved)}>
            {resolved ? t.reopen : t.resolve}
          </Button>
        </form>
      )}
    </article>
  );
}

function RemarkView({ remark: { author, at, text } }: { remark: Remark }) {
  return (
    <div>
      <div className="row small">
        <strong className="truncate">{author.name}</strong>
        {author.kind === "agent" && <Badge>{common.agent}</Badge>}
        <span className="muted">
          <Time at={at} />
        </span>
      </div>
      <p>{text}</p>
    </div>
  );
}

function Items({ ids }: { ids: string[] }) {
  const { stage, drawing } = useEditor();
  const { elements } = useStore(stage.view);
  const labels = labelsOf(elements);
  const nameOf = (id: string) => {
    const [outline] = outlinesOf(elements, [id]);
    return (
      outline && (labels.get(id) ?? labels.get(itemOf(outline)) ?? lookUp(shapes, outline.type))
    );
  };
  // An id in a source was chosen by its author. That of a shape on a canvas means nothing.
  const gone = (id: string) =>
    drawing.source_room && !drawing.scene_room
      ? t.deletedItem(id.replace(" -> ", " → "))
      : t.deletedShape;
  if (!stage.canvas) return null;
  return (
    <>
      {ids.slice(0, MOST_CHIPS).map((id) =>
        nameOf(id) ? (
          <button key={id} type="button" className="chip truncate" onClick={() => stage.show([id])}>
            {nameOf(id)}
          </button>
        ) : (
          <span key={id} className="chip truncate gone">
            {gone(id)}
          </span>
        ),
      )}
      {ids.length > MOST_CHIPS && <span className="small muted">+{ids.length - MOST_CHIPS}</span>}
    </>
  );
}

/** Selects items with the keyboard. */
function ItemPicker() {
  const { stage } = useEditor();
  const labels = labelsOf(useStore(stage.view).elements);
  return (
    <>
      <p className="small muted">{t.pickFirst}</p>
      <Select<string>
        aria-label={t.pickFromList}
        value=""
        options={Object.fromEntries([["", t.pickFromList], ...labels])}
        onChange={(id) => stage.show([id])}
      />
    </>
  );
}

/** Asks for a change to what is selected on the canvas. */
export function NewComment({ revision }: { revision: string }) {
  const { drawing, stage } = useEditor();
  const { ids } = useStore(stage.selection);
  const [correction, setCorrection] = useState("");
  const request = useAction(async () => {
    await waitUntilSent();
    const issues = [{ ids, correction: correction.trim() }];
    await tool("record_review", {
      drawing: drawing.id,
      expected_revision: revision,
      decision: "needs_revision",
      issues,
    });
    setCorrection("");
    stage.show([]);
  });
  const excess = [...correction.trim()].length - LONGEST_COMMENT;
  if (!ids.length) return <ItemPicker />;
  return (
    <form className="box stack thread" onSubmit={submitting(() => request.mutate())}>
      <div className="row wrap">
        <Items ids={ids} />
      </div>
      <textarea
        className="input"
        rows={3}
        aria-label={t.correction}
        placeholder={t.correction}
        value={correction}
        onChange={(event) => setCorrection(event.target.value)}
      />
      {excess > 0 && <Notice tone="error">{t.tooLong(excess, LONGEST_COMMENT)}</Notice>}
      <Button type="submit" disabled={!correction.trim() || excess > 0} busy={request.isPending}>
        {t.request}
      </Button>
    </form>
  );
}
