import {
  ArrowUpRight,
  Check,
  CircleAlert,
  Hand,
  Info,
  LoaderCircle,
  RotateCcw,
  Undo2,
} from "lucide-react";
import Markdown from "react-markdown";
import { post } from "../api/client.ts";
import { useAction } from "../api/queries.ts";
import type { Problem, Responses, ToolCall, Turn } from "../api/types.ts";
import { common, lookUp } from "../app/i18n.ts";
import { Link } from "../app/route.tsx";
import { useEditor } from "../editor/context.ts";
import { waitUntilSent } from "../room/rooms.ts";
import { Button } from "../ui/controls.tsx";
import { Notice } from "../ui/states.tsx";
import { storeTurn } from "./conversation.ts";
import { failures, notices, t, toolNames } from "./messages.ts";

/** A drawing's text can steer a model, so its replies get no links and no pictures. */
const PROSE = ["p", "strong", "em", "code", "pre", "ul", "ol", "li", "br"];

interface Props {
  turn: Turn;
  /** Some turn is running. */
  busy: boolean;
  retry?(): void;
}

export function TurnView({ turn, busy, retry }: Props) {
  const open = useEditor().drawing.id;
  const undo = useAction(async () => {
    await waitUntilSent();
    const response = await post(`/api/assistant/turns/${turn.id}/undo`, {});
    storeTurn(response as Responses["POST /api/assistant/turns/{id}/undo"]);
  });
  const hasChanges = turn.state !== "running" && turn.changed.length > 0;
  return (
    <article className="turn stack">
      <p className="turn-request">{turn.message}</p>
      <div className="turn-steps">
        {turn.steps.map((step, at) =>
          "text" in step ? (
            <div key={at} className="turn-text">
              <Markdown allowedElements={PROSE} unwrapDisallowed>
                {step.text}
              </Markdown>
            </div>
          ) : "notice" in step ? (
            <div key={at} className="turn-status">
              <Info />
              {lookUp(notices, step.notice)}
            </div>
          ) : (
            <ToolCallView key={at} call={step} />
          ),
        )}
        {turn.state === "running" && (
          <div className="turn-status">
            <LoaderCircle className="spin" />
            {t.working}
          </div>
        )}
        {turn.state === "stopped" && (
          <div className="turn-status">
            <Hand />
            {t.stopped}
          </div>
        )}
        {turn.undone && (
          <div className="turn-status">
            <Undo2 />
            {describeUndo(turn.undone)}
          </div>
        )}
      </div>
      {turn.error && <Failure problem={turn.error} />}
      {(hasChanges || (turn.error && retry)) && (
        <div className="row wrap">
          {turn.error && retry && (
            <Button compact icon={RotateCcw} onClick={retry}>
              {common.retry}
            </Button>
          )}
          {hasChanges && (
            <Button
              compact
              icon={Undo2}
              disabled={busy}
              busy={undo.isPending}
              onClick={() => undo.mutate()}
            >
              {t.undo}
            </Button>
          )}
          {turn.changed
            .filter((drawing) => drawing !== open)
            .map((drawing) => (
              <Link key={drawing} className="button compact" to={{ drawing, panel: "assistant" }}>
                <ArrowUpRight />
                <span className="truncate">{drawing}</span>
              </Link>
            ))}
        </div>
      )}
    </article>
  );
}

function describeUndo({ kept, left }: NonNullable<Turn["undone"]>) {
  const reasons = left.map(({ drawing, code, message }) =>
    code === "revision_conflict" ? t.notUndone(drawing) : t.undoFailed(drawing, message),
  );
  return [...(left.length ? reasons : [t.undone]), ...(kept ? [t.kept(kept)] : [])].join(" ");
}

function ToolCallView({ call: { tool, error } }: { call: ToolCall }) {
  if (!error) {
    return (
      <div className="turn-status">
        <Check />
        {lookUp(toolNames, tool)}
      </div>
    );
  }
  const waits = error.code === "approval_required";
  return (
    <details className="turn-refusal">
      <summary className="turn-status" data-tone="warning">
        {waits ? <Hand /> : <CircleAlert />}
        {lookUp(toolNames, tool)} · {waits ? t.needsApproval : t.refused}
      </summary>
      <p className="small muted">{error.message}</p>
    </details>
  );
}

function Failure({ problem: { code, message, detail } }: { problem: Problem }) {
  const known = Object.hasOwn(failures, code);
  return (
    <Notice tone="error">
      {known ? lookUp(failures, code) : message}
      {known && detail && <div className="small muted">{detail}</div>}
    </Notice>
  );
}
