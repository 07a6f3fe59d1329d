/** What a drag would do if it ended at a point. */

import type { Item } from "./diagram.ts";
import { connect, type Edit, type NewNode, pin, type Slot, set, slotAt } from "./edits.ts";
import {
  type Axis,
  type Box,
  centreOf,
  distance,
  distanceTo,
  type Layout,
  nearest,
  overlap,
  type Point,
  spanOf,
} from "./layout.ts";
import { t } from "./messages.ts";

export type Drag =
  | { type: "move"; items: Item[]; start: Point }
  | { type: "connect"; item: Item; start: Point }
  | { type: "reconnect"; item: Item; end: "from" | "to"; start: Point }
  | { type: "marquee"; start: Point };

/** Where a reordered item should end up, which the layout may not grant. */
export interface Order {
  item: Item;
  neighbour: Item;
  axis: Axis;
  isAfter: boolean;
}

export interface Drop {
  /** Shown by the pointer, and read out afterwards. */
  words: string;
  edits?: Edit[];
  /** These two need a label first. */
  node?: NewNode;
  message?: { from: string; to: string; slot?: Slot };
  order?: Order;
  /** The item to light up, and the line that marks a place between others. */
  target?: Item;
  mark?: Box;
}

/** How near a sibling, or a lifeline, a drop must be to be meant for it. */
const [NEAR, NEAR_LIFELINE] = [80, 70];
const MARK_GAP = 12;

export function dropOf(layout: Layout, drag: Drag, point: Point, pins: boolean): Drop | undefined {
  if (drag.type === "connect") return connection(layout, drag.item, drag.start, point);
  if (drag.type === "reconnect") return reconnection(layout, drag.item, drag.end, point);
  if (drag.type === "marquee") return undefined;
  const [first] = drag.items;
  if (first?.role === "edge") return messageMove(layout, first, point);
  const canPin = layout.diagram.structure.can_pin && drag.items.every(canBePinned);
  if (canPin && (pins || drag.items.every(({ values }) => values.position))) {
    return pinning(layout, drag.items, [point[0] - drag.start[0], point[1] - drag.start[1]]);
  }
  const drop = regrouping(layout, drag.items, point) ?? reordering(layout, drag.items, point);
  return drop ?? (canPin ? { words: t.holdToPin } : undefined);
}

export const canBePinned = ({ role }: Item) => role === "node" || role === "note";

export function pinning(layout: Layout, items: Item[], [across, down]: Point): Drop {
  const edits = items.map((item) => {
    const [x, y] = item.values.position ?? layout.boxOf(item);
    return pin(item, x + across, y + down);
  });
  return { words: t.pinHere, edits };
}

function regrouping(layout: Layout, items: Item[], point: Point): Drop | undefined {
  const { diagram } = layout;
  const isBranch = diagram.structure.has_branches;
  const trunks = isBranch ? layout.drawn("node").filter((x) => !diagram.isWithin(x, items)) : [];
  const target = isBranch
    ? nearest(trunks, (item) => distanceTo(layout.boxOf(item), point), 0)
    : layout.groupAt(point, items);
  const parent = target?.id ?? null;
  const moved = items.filter((item) => item.role !== "note" && diagram.parentOf(item) !== parent);
  const [first] = moved;
  if (!first || (isBranch && !target)) return undefined;
  const words = target
    ? t.moveInto(diagram.nameOf(target.id))
    : t.moveOutOf(diagram.nameOf(first.parent ?? ""));
  // A participant's place is its author's to choose, where any other node's is the layout's.
  const order = diagram.isSequence && moved.length === 1 && orderAt(layout, first, parent, point);
  const slot = order ? slotAt(order.neighbour, order.isAfter) : {};
  return { words, target, edits: moved.map((item) => set(item, { in: parent, ...slot })) };
}

function reordering(layout: Layout, [item, another]: Item[], point: Point): Drop | undefined {
  if (!item || another || item.role === "note") return undefined;
  const parent = layout.diagram.parentOf(item);
  const order = orderAt(layout, item, parent, point);
  if (!order) return undefined;
  // On the side of its neighbour where it already is, with nothing between, it has not moved.
  const { neighbour, axis, isAfter } = order;
  const row = siblingsOf(layout, neighbour).filter((x) => isInLine(layout, x, neighbour, axis));
  return layout.towards(neighbour, axis, isAfter ? 1 : -1, row)?.id === item.id
    ? undefined
    : reorder(layout, order);
}

export function siblingsOf(layout: Layout, item: Item, parent = layout.diagram.parentOf(item)) {
  return layout
    .drawn("node", "group")
    .filter((other) => other.id !== item.id && layout.diagram.parentOf(other) === parent);
}

const across = (axis: Axis): Axis => (axis ? 0 : 1);

export const isInLine = (layout: Layout, one: Item, other: Item, axis: Axis) =>
  layout.diagram.isSequence ||
  layout.diagram.structure.has_branches ||
  overlap(layout.boxOf(one), layout.boxOf(other), across(axis));

/** Whether the order of two siblings is the source's to say, and not their edges'. */
export function canSwap({ diagram }: Layout, one: Item, other: Item): boolean {
  const isGrid = diagram.get(one.parent)?.values.columns;
  // Only in layers, which are where nodes can be pinned, do edges decide.
  return !diagram.structure.can_pin || !!isGrid || !diagram.follows(one.id, other.id);
}

function orderAt(
  layout: Layout,
  item: Item,
  parent: string | null,
  point: Point,
): Order | undefined {
  const { diagram } = layout;
  const away = (other: Item) => {
    const box = layout.boxOf(other);
    return distanceTo(box, diagram.isSequence ? [point[0], centreOf(box)[1]] : point);
  };
  const siblings = siblingsOf(layout, item, parent);
  const neighbour = nearest(siblings, away, diagram.isSequence ? Infinity : NEAR);
  if (!neighbour || !canSwap(layout, item, neighbour)) return undefined;
  const isGrid = diagram.get(parent)?.values.columns;
  const axes: Axis[] = diagram.structure.has_branches ? [1] : [0, 1];
  const axis = axes.find((each) => isGrid || isInLine(layout, item, neighbour, each));
  if (axis === undefined) return undefined;
  return { item, neighbour, axis, isAfter: point[axis] > centreOf(layout.boxOf(neighbour))[axis] };
}

export function reorder(layout: Layout, order: Order): Drop {
  const { item, neighbour, axis, isAfter } = order;
  const [box, name] = [layout.boxOf(neighbour), layout.diagram.nameOf(neighbour.id)];
  const [start, end] = spanOf(box, axis);
  const at = isAfter ? end + MARK_GAP : start - MARK_GAP;
  const bottom = layout.lifelines.get(neighbour.id)?.[3] ?? box[3];
  return {
    words: isAfter ? t.moveAfter(name) : t.moveBefore(name),
    edits: [set(item, slotAt(neighbour, isAfter))],
    order,
    mark: axis ? [box[0], at, box[2], at] : [at, box[1], at, bottom],
  };
}

function messageAt(layout: Layout, y: number) {
  const message = nearest(layout.drawn("edge"), (each) => Math.abs(layout.levelOf(each) - y));
  return message && { message, isAfter: y > layout.levelOf(message) };
}

function messageMove(layout: Layout, item: Item, [, y]: Point): Drop | undefined {
  const found = messageAt(layout, y);
  if (!found || found.message.id === item.id) return undefined;
  return moveMessage(layout, item, found.message, found.isAfter);
}

export function moveMessage(layout: Layout, item: Item, neighbour: Item, isAfter: boolean): Drop {
  const { diagram } = layout;
  const [left, , right] = layout.bounds;
  const box = layout.boxOf(neighbour);
  const at = isAfter ? box[3] + 10 : (layout.labels.get(neighbour.id)?.box ?? box)[1] - 6;
  const name = diagram.labelOf(neighbour) || diagram.nameOf(neighbour.id);
  return {
    words: isAfter ? t.moveAfter(name) : t.moveBefore(name),
    edits: [set(item, slotAt(neighbour, isAfter))],
    mark: [left, at, right, at],
  };
}

/** What an edge's end would hold on to. */
function endAt(layout: Layout, point: Point): Item | undefined {
  const node = nearest(layout.drawn("node"), (item) => distanceTo(layout.boxOf(item), point), 8);
  if (layout.diagram.isSequence) return node ?? layout.lifelineAt(point, NEAR_LIFELINE);
  const group = layout.groupAt(point);
  return node ?? (group && layout.isOnFrame(group, point) ? group : undefined);
}

function connection(layout: Layout, from: Item, start: Point, point: Point): Drop | undefined {
  const { diagram } = layout;
  const target = endAt(layout, point);
  const isOnLifeline = diagram.isSequence && start[1] > layout.boxOf(from)[3];
  const found = isOnLifeline ? messageAt(layout, start[1]) : undefined;
  const slot = found && slotAt(found.message, found.isAfter);
  if (!target) {
    const group = layout.groupAt(point);
    const node = { from: from.id, group: group?.id, edgeSlot: slot };
    return { words: diagram.isSequence ? t.newParticipant : t.newNode, node, target: group };
  }
  const name = diagram.nameOf(target.id);
  if (diagram.isSequence) {
    if (target.id === from.id && distance(start, point) < MARK_GAP) return undefined;
    return { words: t.messageTo(name), message: { from: from.id, to: target.id, slot }, target };
  }
  if (target.id === from.id) return undefined;
  return { words: t.connectTo(name), edits: [connect(from.id, target.id)], target };
}

function reconnection(layout: Layout, edge: Item, end: "from" | "to", point: Point) {
  const target = endAt(layout, point);
  if (!target || target.id === edge.values[end]) return undefined;
  const words = t.connectTo(layout.diagram.nameOf(target.id));
  return { words, edits: [set(edge, { [end]: target.id })], target };
}
