/** The field in which a label is typed, at its place on the picture. */

import { type KeyboardEvent, useLayoutEffect, useRef, useState } from "react";
import { useStore } from "../app/store.ts";
import type { Controller, Draft } from "./controller.tsx";

const [SMALLEST_TEXT, LARGEST_TEXT] = [13, 28];

export function LabelEditor({ controller, draft }: { controller: Controller; draft: Draft }) {
  const { scrollX, scrollY, zoom } = useStore(controller.editor.stage.view);
  const [text, setText] = useState(draft.text);
  const field = useRef<HTMLTextAreaElement>(null);

  useLayoutEffect(() => {
    field.current?.focus({ preventScroll: true });
    field.current?.select();
  }, []);

  const close = (commit: boolean) => {
    if (controller.state.value.draft !== draft) return;
    controller.state.set({ draft: undefined });
    if (commit) draft.commit(text.trim());
  };
  const onKeyDown = (event: KeyboardEvent) => {
    // An input method takes Enter and Escape for itself.
    if (event.nativeEvent.isComposing) return;
    if (event.key !== "Escape" && (event.key !== "Enter" || event.shiftKey)) return;
    event.preventDefault();
    close(event.key === "Enter");
    controller.focus();
  };
  const [x, y] = [(draft.at[0] + scrollX) * zoom, (draft.at[1] + scrollY) * zoom];
  const style = {
    left: `clamp(70px, ${x}px, 100% - 70px)`,
    top: `clamp(30px, ${y}px, 100% - 30px)`,
    fontSize: Math.min(Math.max((draft.fontSize ?? 16) * zoom, SMALLEST_TEXT), LARGEST_TEXT),
  };

  return (
    <div className="label-editor" style={style} data-text={text || draft.name}>
      <textarea
        ref={field}
        rows={1}
        cols={1}
        aria-label={draft.name}
        placeholder={draft.name}
        value={text}
        onChange={(event) => setText(event.target.value)}
        onKeyDown={onKeyDown}
        // Leaving keeps what was typed. Going to another window is not leaving.
        onBlur={() => document.hasFocus() && close(text !== draft.text)}
      />
    </div>
  );
}
