/** Turns the pointer's presses and drags into gestures. What is left to the canvas pans it. */

import { viewportCoordsToSceneCoords } from "@excalidraw/excalidraw";
import * as commands from "./commands.ts";
import type { Controller } from "./controller.tsx";
import { type Item, isBox } from "./diagram.ts";
import { type Drag, dropOf } from "./drops.ts";
import { HANDLE_OFFSET, HANDLE_REACH, type Handle, handlesOf } from "./handles.ts";
import { boxAround, distance, distanceTo, type Point } from "./layout.ts";

/** In pixels of the screen: how near a line a click counts, and how far a press is still a click. */
const [REACH, SLOP] = [7, 5];
/** How far from its handle a node is made, when the handle is clicked. */
const STEP = 70;

interface Press {
  pointer: number;
  client: Point;
  item?: Item;
  handle?: Handle;
  /** Absent if the canvas pans. */
  drag?: Drag;
  hasMoved: boolean;
}

class Pointer {
  private readonly controller: Controller;
  private press: Press | undefined;

  constructor(controller: Controller) {
    this.controller = controller;
  }

  private get zoom() {
    return this.controller.editor.stage.view.value.zoom;
  }

  /** With no focus ring, which browsers would carry over from the source editor. */
  private focus() {
    this.controller.focus();
    this.controller.surface?.toggleAttribute("data-by-pointer", true);
  }

  private pointOf(event: MouseEvent): Point {
    const state = this.controller.editor.stage.canvas?.getAppState();
    const { x, y } = state ? viewportCoordsToSceneCoords(event, state) : { x: 0, y: 0 };
    return [x, y];
  }

  private handleAt(point: Point): Handle | undefined {
    const { layout, selected, state } = this.controller;
    return handlesOf(layout, selected, state.value.hover, this.zoom).find(
      ({ at }) => distance(at, point) <= HANDLE_REACH / this.zoom,
    );
  }

  down(event: PointerEvent) {
    if (!(event.target instanceof HTMLCanvasElement) || event.button || !event.isPrimary) return;
    const start = this.pointOf(event);
    const handle = this.handleAt(start);
    const item = this.controller.layout.itemAt(start, REACH / this.zoom);
    const drag = handle ? dragOf(handle) : this.dragOn(item, start, event);
    const client: Point = [event.clientX, event.clientY];
    this.press = { pointer: event.pointerId, client, item, handle, drag, hasMoved: false };
    this.controller.state.set({ popover: undefined });
    if (!drag) return;
    event.stopPropagation();
    event.preventDefault();
    this.focus();
    this.controller.surface?.setPointerCapture(event.pointerId);
  }

  private dragOn(item: Item | undefined, start: Point, event: PointerEvent): Drag | undefined {
    const { diagram, layout, selected } = this.controller;
    const isSelected = !!item && selected.includes(item);
    // The inside of a group is background, and a finger pans until it has selected something.
    const isBackground = !item || (item.role === "group" && !layout.isOnFrame(item, start));
    if (isBackground && event.shiftKey) return { type: "marquee", start };
    if (!item || (!isSelected && (isBackground || event.pointerType === "touch"))) return undefined;
    if (item.role === "edge") {
      return diagram.isSequence ? { type: "move", items: [item], start } : undefined;
    }
    const items = isSelected ? selected.filter(({ role }) => role !== "edge") : [item];
    return { type: "move", items: diagram.outermost(items), start };
  }

  move(event: PointerEvent) {
    const { press, controller } = this;
    if (!press) return this.hover(event);
    if (event.pointerId !== press.pointer) return;
    press.hasMoved ||= distance(press.client, [event.clientX, event.clientY]) > SLOP;
    if (!press.drag || !press.hasMoved) return;
    const [drag, point] = [press.drag, this.pointOf(event)];
    const drop = dropOf(controller.layout, drag, point, event.altKey);
    controller.state.set({ dragging: { drag, point, drop }, hover: undefined });
  }

  private hover(event: PointerEvent) {
    const { layout, diagram, state, surface } = this.controller;
    const { hover } = state.value;
    const point = this.pointOf(event);
    const isOnCanvas = event.target instanceof HTMLCanvasElement;
    let item = isOnCanvas ? layout.itemAt(point, REACH / this.zoom) : undefined;
    if (item?.role === "group" && !layout.isOnFrame(item, point)) item = undefined;
    // A node keeps its handles while the pointer is on its way to one of them.
    const last = diagram.get(hover?.id);
    const isNear =
      last && distanceTo(layout.boxOf(last), point) < (HANDLE_OFFSET + HANDLE_REACH) / this.zoom;
    const isKept = isOnCanvas && isNear && last.role === "node" && item?.role !== "node";
    const id = isKept && !diagram.isSequence ? last.id : item?.id;
    const isOnLifeline = item?.role === "node" && distanceTo(layout.boxOf(item), point) > 1;
    const y = isOnLifeline ? point[1] : undefined;
    if (id !== hover?.id || y !== hover?.y) state.set({ hover: id ? { id, y } : undefined });
    const cursor = isOnCanvas && this.handleAt(point) ? "handle" : item ? "item" : "";
    surface?.closest(".canvas")?.setAttribute("data-over", cursor);
  }

  up(event: PointerEvent) {
    const { press, controller } = this;
    if (press?.pointer !== event.pointerId) return;
    this.move(event);
    const { dragging } = controller.state.value;
    this.cancel();
    if (!controller.state.value.draft) this.focus();
    if (!press.hasMoved) this.click(press, event);
    else if (dragging?.drag.type === "marquee")
      this.selectWithin(dragging.drag.start, dragging.point);
    else if (dragging?.drop) {
      const { drag, drop, point } = dragging;
      if (drag.type === "move") controller.select(drag.items);
      commands.drop(controller, drop, drag.start, point);
    }
  }

  private click({ item, handle }: Press, event: PointerEvent) {
    const { controller } = this;
    if (handle?.outwards) {
      const [[x, y], [across, down]] = [handle.at, handle.outwards];
      const where = { from: handle.item.id, group: handle.item.parent };
      commands.addNode(controller, where, [x + across * STEP, y + down * STEP * 0.6], handle.at);
    } else if (event.shiftKey || event.ctrlKey || event.metaKey) {
      const others = controller.selected.filter((each) => each !== item);
      const isNew = item && others.length === controller.selected.length;
      controller.select(isNew ? [...others, item] : others);
    } else if (!handle?.end) controller.select(item ? [item] : []);
  }

  private selectWithin(start: Point, end: Point) {
    const { layout, selected } = this.controller;
    const area = boxAround(start, end);
    const inside = layout.drawn("node", "group", "note").filter((item) => {
      const [left, top, right, bottom] = layout.boxOf(item);
      return distanceTo(area, [left, top]) <= 0 && distanceTo(area, [right, bottom]) <= 0;
    });
    this.controller.select([...new Set([...selected, ...inside])]);
  }

  doubleClick(event: MouseEvent) {
    const { controller } = this;
    const { layout, surface, state } = controller;
    if (!(event.target instanceof HTMLCanvasElement || event.target === surface)) return;
    if (state.value.draft) return;
    const point = this.pointOf(event);
    const item = layout.itemAt(point, REACH / this.zoom);
    if (item && (item.role !== "group" || layout.isOnFrame(item, point))) {
      commands.editLabel(controller, item);
    } else commands.addNode(controller, { group: item && isBox(item) ? item.id : null }, point);
  }

  /** Returns whether there was a drag to give up. */
  cancel(): boolean {
    const wasDragging = !!this.controller.state.value.dragging;
    this.press = undefined;
    this.controller.state.set({ dragging: undefined });
    return wasDragging;
  }
}

const dragOf = ({ item, at: start, end }: Handle): Drag =>
  end ? { type: "reconnect", item, end, start } : { type: "connect", item, start };

/** Listens on the canvas, ahead of Excalidraw, until `signal` is aborted. */
export function followPointer(controller: Controller, host: HTMLElement, signal: AbortSignal) {
  const pointer = new Pointer(controller);
  const options = { capture: true, signal };
  host.addEventListener("pointerdown", (event) => pointer.down(event), options);
  host.addEventListener("pointermove", (event) => pointer.move(event), options);
  host.addEventListener("dblclick", (event) => pointer.doubleClick(event), options);
  host.addEventListener("pointerleave", () => controller.state.set({ hover: undefined }), {
    signal,
  });
  window.addEventListener("pointerup", (event) => pointer.up(event), options);
  window.addEventListener("pointercancel", () => pointer.cancel(), options);
  const onKey = (event: KeyboardEvent) =>
    event.key === "Escape" && pointer.cancel() && event.stopPropagation();
  window.addEventListener("keydown", onKey, options);
}
