import { CaptureUpdateAction } from "@excalidraw/excalidraw";
import type { ExcalidrawElement } from "@excalidraw/excalidraw/element/types";
import type { ExcalidrawImperativeAPI } from "@excalidraw/excalidraw/types";
import { equalityDeep } from "lib0/function";
import { Store } from "../app/store.ts";
import { outlinesOf } from "./items.ts";
import { reveal } from "./viewport.ts";

/** The editor's handle on its canvas, editable or locked: selection, elements and viewport. */
export class Stage {
  canvas: ExcalidrawImperativeAPI | null = null;
  /** The ids of the selected items. */
  readonly selection = new Store({ ids: [] as string[] });
  /** What a layer over the canvas needs. `changes` moves when an element has changed in place. */
  readonly view = new Store({
    elements: [] as readonly ExcalidrawElement[],
    changes: 0,
    scrollX: 0,
    scrollY: 0,
    zoom: 1,
  });

  /** A generated picture is on its way to a new layout. */
  readonly motion = new Store({ isMoving: false });
  /** A layer over the canvas decides what a click selects. */
  hasOwnPicker = false;

  get elements() {
    return this.canvas?.getSceneElements() ?? [];
  }

  select(ids: string[]) {
    if (!equalityDeep(ids, this.selection.value.ids)) this.selection.set({ ids });
  }

  /** Selects these items and brings them into view. */
  show(ids: string[]) {
    const { canvas } = this;
    if (!canvas) return;
    const outlines = outlinesOf(this.elements, ids);
    if (canvas.getAppState().viewModeEnabled) this.select(ids);
    else {
      const selectedElementIds = Object.fromEntries(outlines.map(({ id }) => [id, true as const]));
      canvas.updateScene({
        appState: { selectedElementIds, selectedGroupIds: {}, selectedLinearElement: null },
        captureUpdate: CaptureUpdateAction.NEVER,
      });
    }
    reveal(canvas, outlines);
  }

  /** Brings what an agent has drawn (with no ids, everything) into view, if the person is idle. */
  async frame(ids: string[]) {
    // The event can arrive before the elements, which come over another socket.
    for (let tries = 0; tries < 10; tries++) {
      await new Promise((resolve) => setTimeout(resolve, 100));
      const outlines = ids.length ? outlinesOf(this.elements, ids) : this.elements;
      const state = this.canvas?.getAppState();
      if (state?.cursorButton === "down" || state?.editingTextElement) return;
      if (this.canvas && outlines.length) return reveal(this.canvas, outlines);
    }
  }
}
