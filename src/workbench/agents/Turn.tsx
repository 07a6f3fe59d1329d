import {
  ArrowUpRight,
  Check,
  CircleAlert,
  Hand,
  LoaderCircle,
  RotateCcw,
  Undo2,
} from "lucide-react";
import Markdown from "react-markdown";
import { post } from "../api/client.ts";
import { useAction } from "../api/queries.ts";
import { common, lookUp } from "../app/i18n.ts";
import { Link } from "../app/route.tsx";
import { useEditor } from "../editor/context.ts";
import { settle } from "../room/rooms.ts";
import { Button } from "../ui/controls.tsx";
import { Notice } from "../ui/states.tsx";
import { type Deed, note, type Problem, type Turn } from "./conversation.ts";
import { doings, failures, t } from "./messages.ts";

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
    await settle();
    note(await post(`/api/assistant/turns/${turn.id}/undo`, {}));
  });
  const hasChanges = turn.state !== "running" && turn.changed.length > 0;
  return (
    <article className="turn stack">
      <p className="turn-wish">{turn.message}</p>
      <div className="turn-steps">
        {turn.steps.map((step, at) =>
          "text" in step ? (
            <div key={at} className="turn-words">
              <Markdown allowedElements={PROSE} unwrapDisallowed>
                {step.text}
              </Markdown>
            </div>
          ) : (
            <DeedView key={at} deed={step} />
          ),
        )}
        {turn.state === "running" && (
          <div className="turn-deed">
            <LoaderCircle className="spin" />
            {t.working}
          </div>
        )}
        {turn.state === "stopped" && (
          <div className="turn-deed">
            <Hand />
            {t.stopped}
          </div>
        )}
        {turn.undone && (
          <div className="turn-deed">
            <Undo2 />
            {turn.undone.left.length ? t.notUndone(turn.undone.left.join(", ")) : t.undone}
            {turn.undone.kept > 0 && ` ${t.kept(turn.undone.kept)}`}
          </div>
        )}
      </div>
      {turn.error && <Trouble problem={turn.error} />}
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

function DeedView({ deed: { tool, error } }: { deed: Deed }) {
  if (!error) {
    return (
      <div className="turn-deed">
        <Check />
        {lookUp(doings, tool)}
      </div>
    );
  }
  const waits = error.code === "approval_required";
  return (
    <details className="turn-refusal">
      <summary className="turn-deed" data-tone="warning">
        {waits ? <Hand /> : <CircleAlert />}
        {lookUp(doings, tool)} · {waits ? t.needsApproval : t.refused}
      </summary>
      <p className="small muted">{error.message}</p>
    </details>
  );
}

function Trouble({ problem: { code, message, detail } }: { problem: Problem }) {
  const known = Object.hasOwn(failures, code);
  return (
    <Notice tone="error">
      {known ? lookUp(failures, code) : message}
      {known && detail && <div className="small muted">{detail}</div>}
    </Notice>
  );
}
