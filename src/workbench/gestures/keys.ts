/** The keyboard's way to each gesture. */

import * as commands from "./commands.ts";
import type { Controller } from "./controller.tsx";
import { type Item, isBox } from "./diagram.ts";
import type { Axis } from "./layout.ts";

const ARROWS: Record<string, [Axis, number]> = {
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  ArrowUp: [1, -1],
  ArrowDown: [1, 1],
};

/** What a key does, if anything. */
export function actionOf(controller: Controller, event: KeyboardEvent): (() => void) | undefined {
  const { diagram, layout, selected, state } = controller;
  const item = selected.at(-1);
  const [arrow, key] = [ARROWS[event.key], event.key.toLowerCase()];
  if (event.ctrlKey || event.metaKey) {
    const actions: Record<string, () => void> = {
      a: () => controller.select(layout.drawn("node", "group", "edge", "note")),
      g: () => commands.group(controller),
      y: () => controller.step("redo"),
      z: () => controller.step(event.shiftKey ? "redo" : "undo"),
    };
    return event.altKey ? undefined : actions[key];
  }
  if (arrow && event.altKey) return () => commands.shift(controller, ...arrow);
  if (arrow) return () => go(controller, neighbourOf(controller, item, ...arrow), event.shiftKey);
  if (event.altKey) return undefined;
  if (key === "pageup" || key === "pagedown") {
    const all = layout.drawn("node", "group", "edge", "note");
    const at = item ? all.indexOf(item) + (key === "pageup" ? -1 : 1) : 0;
    return () => go(controller, all.at(at % all.length), event.shiftKey);
  }
  if (key === "n") {
    const isMessage = diagram.isSequence && item?.role === "edge";
    return () => (isMessage ? commands.reply(controller, item) : commands.addNext(controller));
  }
  if (!item) return undefined;
  const open = (popover: string) => () => state.set({ popover });
  const isEdge = item.role === "edge";
  const actions: Record<string, (() => void) | undefined> = {
    enter: () => commands.editLabel(controller, item),
    f2: () => commands.editLabel(controller, item),
    delete: () => commands.remove(controller),
    backspace: () => commands.remove(controller),
    escape: () => controller.select([]),
    e: () => go(controller, nextEdge(controller, item), false),
    g: () => commands.group(controller),
    p: () => commands.togglePin(controller),
    c: isBox(item) && !diagram.structure.is_list ? open("connect") : undefined,
    m: isBox(item) ? open("parent") : undefined,
    f: isEdge ? open("from") : undefined,
    t: isEdge ? open("to") : undefined,
    r: isEdge ? () => commands.reverse(controller, item) : undefined,
  };
  return actions[key];
}

function go(controller: Controller, item: Item | undefined, extend: boolean) {
  if (!item) return;
  const kept = extend ? controller.selected.filter((each) => each !== item) : [];
  controller.editor.stage.show([item.id]);
  controller.select([...kept, item]);
}

function neighbourOf(
  { diagram, layout }: Controller,
  item: Item | undefined,
  axis: Axis,
  sign: number,
) {
  const nodes = layout.drawn("node", "note");
  if (!item) return nodes[0];
  if (!diagram.isSequence || !axis) return layout.towards(item, axis, sign, nodes);
  const messages = layout.drawn("edge");
  return (
    messages[messages.indexOf(item) + sign] ??
    (sign < 0 ? diagram.get(item.values.from) : undefined)
  );
}

/** Where the last walk around a node's edges began. */
const centres = new WeakMap<Controller, string>();

/** From a node, its first edge; from there, that node's next one. */
function nextEdge(controller: Controller, item: Item): Item | undefined {
  const touches = ({ values }: Item, id?: string) => values.from === id || values.to === id;
  const last = centres.get(controller);
  const centre = item.role !== "edge" ? item.id : touches(item, last) ? last : item.values.from;
  centres.set(controller, centre ?? "");
  const edges = controller.layout.drawn("edge").filter((edge) => touches(edge, centre));
  return edges[(edges.indexOf(item) + 1) % edges.length];
}
