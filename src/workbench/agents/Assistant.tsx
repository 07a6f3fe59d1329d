/** The assistant's panel: the conversation, and under it the box to write in. */

import { ArrowUp, MousePointer2, Sparkles, Square, SquarePen } from "lucide-react";
import { useLayoutEffect, useRef, useState } from "react";
import { post, request } from "../api/client.ts";
import { useServerEvent } from "../api/events.ts";
import { refresh, useAction } from "../api/queries.ts";
import type { Conversation, Turn } from "../api/types.ts";
import { Store, useStore } from "../app/store.ts";
import { useEditor } from "../editor/context.ts";
import { waitUntilSent } from "../room/rooms.ts";
import { Badge, Button, IconButton, Segmented } from "../ui/controls.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { isRunning, type Mode, storeTurn, useConversation } from "./conversation.ts";
import { ideas, modes, t } from "./messages.ts";
import { NoModel } from "./NoModel.tsx";
import { TurnView } from "./Turn.tsx";

/** Outside the panel, so that closing it loses nothing. */
const draft = new Store({ text: "" });

export default function Assistant() {
  useServerEvent((event) => event.type === "turn" && storeTurn(event as { turn: Turn }));
  return (
    <Loaded query={useConversation()}>
      {(conversation) =>
        conversation.problem ? (
          <div className="panel-body stack assistant-setup">
            <Empty icon={Sparkles} title={t.noModel} text={t.noModelText} />
            <NoModel problem={conversation.problem} />
          </div>
        ) : (
          <Chat conversation={conversation} />
        )
      }
    </Loaded>
  );
}

function Chat({ conversation }: { conversation: Conversation }) {
  const { drawing, stage, readOnly } = useEditor();
  const { turns, model } = conversation;
  const running = isRunning(conversation);
  const selected = useStore(stage.selection).ids.slice(0, 500);
  const { text } = useStore(draft);
  const [chosen, setMode] = useState<Mode>();
  const mode = chosen ?? (drawing.scene_room ? "drawing" : "diagram");
  const box = useRef<HTMLTextAreaElement>(null);
  const log = useFollowedEnd();

  const ask = useAction(
    async (request: Pick<Turn, "message" | "mode" | "drawing" | "selected">) => {
      await waitUntilSent();
      storeTurn(await post("/api/assistant/turns", request));
      if (draft.value.text.trim() === request.message) draft.set({ text: "" });
      log.follow();
    },
  );
  const stop = useAction(() => post("/api/assistant/stop", {}));
  const clear = useAction(async () => {
    await request("/api/assistant", { method: "DELETE" });
    await refresh("conversation");
  });
  const canSend = !!text.trim() && !running && !ask.isPending && !readOnly;
  const send = () =>
    canSend && ask.mutate({ message: text.trim(), mode, drawing: drawing.id, selected });

  return (
    <>
      <div className="panel-body stack assistant" role="log" aria-busy={running} {...log.props}>
        {turns.map((turn) => (
          <TurnView
            key={turn.id}
            turn={turn}
            busy={running}
            retry={
              turn === turns.at(-1)
                ? () => {
                    const { message, mode, drawing, selected } = turn;
                    ask.mutate({ message, mode, drawing, selected });
                  }
                : undefined
            }
          />
        ))}
        {!turns.length && (
          <Empty icon={Sparkles} title={t.welcome} text={t.welcomeText(mode)}>
            {ideas[mode].split("\n").map((idea) => (
              <Button
                key={idea}
                onClick={() => {
                  draft.set({ text: idea });
                  box.current?.focus();
                }}
              >
                {idea}
              </Button>
            ))}
          </Empty>
        )}
      </div>
      <div className="composer stack">
        <div className="row">
          <Segmented label={t.mode} value={mode} options={modes} onChange={setMode} />
          <span className="grow" />
          <IconButton
            icon={SquarePen}
            label={t.afresh}
            disabled={!turns.length || running}
            onClick={() => clear.mutate()}
          />
        </div>
        <div className="composer-box">
          <textarea
            ref={box}
            rows={2}
            aria-label={t.message}
            placeholder={readOnly ? t.archived : t.placeholder}
            disabled={readOnly}
            value={text}
            onChange={(event) => draft.set({ text: event.target.value })}
            onKeyDown={(event) => {
              // While Chinese is being composed, Enter picks the characters.
              if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing) return;
              event.preventDefault();
              send();
            }}
          />
          <div className="row">
            {selected.length > 0 && (
              <Badge tone="accent" icon={MousePointer2}>
                {t.selected(selected.length)}
              </Badge>
            )}
            <span className="grow truncate small muted" title={t.sentTo(model ?? "")}>
              {model}
            </span>
            {running ? (
              <IconButton look="plain" icon={Square} label={t.stop} onClick={() => stop.mutate()} />
            ) : (
              <IconButton
                look="primary"
                icon={ArrowUp}
                label={t.send}
                disabled={!canSend}
                onClick={send}
              />
            )}
          </div>
        </div>
      </div>
    </>
  );
}

/** Keeps the end of a growing list in view, unless the person has scrolled up to read. */
function useFollowedEnd() {
  const ref = useRef<HTMLDivElement>(null);
  const following = useRef(true);
  const follow = () => {
    following.current = true;
    ref.current?.scrollTo({ top: ref.current.scrollHeight });
  };
  useLayoutEffect(() => {
    if (following.current) follow();
  });
  const onScroll = ({ currentTarget: list }: { currentTarget: HTMLElement }) => {
    following.current = list.scrollHeight - list.scrollTop - list.clientHeight < 40;
  };
  return { follow, props: { ref, onScroll, tabIndex: 0, "aria-label": t.conversation } };
}
