/** Where the diagram's items are on the canvas, in the scene's coordinates. */

import { getCommonBounds } from "@excalidraw/excalidraw";
import type { ExcalidrawElement } from "@excalidraw/excalidraw/element/types";
import { pointsOf, tagOf } from "../canvas/items.ts";
import type { Diagram, Item } from "./diagram.ts";

export type Point = [x: number, y: number];
export type Box = [left: number, top: number, right: number, bottom: number];
/** An index into a point: 0 is across, and 1 is down. */
export type Axis = 0 | 1;

/** The height of a group's heading, and the width of its border, for a pointer. */
const [HEADING, BORDER] = [30, 6];

export const centreOf = ([left, top, right, bottom]: Box): Point => [
  (left + right) / 2,
  (top + bottom) / 2,
];

export const spanOf = (box: Box, axis: Axis): [number, number] =>
  axis ? [box[1], box[3]] : [box[0], box[2]];

export function overlap(one: Box, other: Box, axis: Axis): boolean {
  const [[start, end], [otherStart, otherEnd]] = [spanOf(one, axis), spanOf(other, axis)];
  return start < otherEnd && otherStart < end;
}

export const boxAround = ([x, y]: Point, [otherX, otherY]: Point): Box => [
  Math.min(x, otherX),
  Math.min(y, otherY),
  Math.max(x, otherX),
  Math.max(y, otherY),
];

/** Negative inside the box. */
export const distanceTo = ([left, top, right, bottom]: Box, [x, y]: Point) =>
  Math.max(left - x, x - right, top - y, y - bottom);

export const distance = ([x, y]: Point, [otherX, otherY]: Point) =>
  Math.hypot(x - otherX, y - otherY);

function distanceToRoute(route: Point[], point: Point): number {
  const toSegment = ([x, y]: Point, at: number) => {
    const [fromX, fromY] = route[at] ?? [x, y];
    const [across, down] = [x - fromX, y - fromY];
    const along =
      ((point[0] - fromX) * across + (point[1] - fromY) * down) / (across ** 2 + down ** 2);
    const share = Math.min(Math.max(along || 0, 0), 1);
    return distance(point, [fromX + across * share, fromY + down * share]);
  };
  return Math.min(...route.slice(1).map(toSegment));
}

/** The one with the lowest score, if that is under `limit`. */
export function nearest<Each>(all: Each[], score: (each: Each) => number, limit = Infinity) {
  let best: Each | undefined;
  let least = limit;
  for (const each of all) {
    const value = score(each);
    if (value < least) [best, least] = [each, value];
  }
  return best;
}

const NOWHERE: Box = [Infinity, Infinity, -Infinity, -Infinity];

export class Layout {
  readonly diagram: Diagram;
  readonly routes = new Map<string, Point[]>();
  readonly labels = new Map<string, { box: Box; fontSize: number }>();
  readonly lifelines = new Map<string, Box>();
  private readonly boxes = new Map<string, Box>();

  constructor(diagram: Diagram, elements: readonly ExcalidrawElement[]) {
    this.diagram = diagram;
    for (const element of elements) {
      const { id = "", role, part } = tagOf(element);
      const item = diagram.get(id);
      if (!item) continue;
      // A mind map's branch has no keys of its own, and goes with the node at its end.
      if (item.role === "edge" && diagram.structure.has_branches && !item.values.label) continue;
      const box = (): Box => [...getCommonBounds([element])];
      if (element.type === "text") {
        const isLabel = role !== "part" || item.role === "note";
        if (isLabel && !this.labels.has(id))
          this.labels.set(id, { box: box(), fontSize: element.fontSize });
      } else if (role === item.role || part === "note") {
        if (!this.boxes.has(id)) this.boxes.set(id, box());
        if (element.type === "arrow") this.routes.set(id, pointsOf(element));
      } else if (part === "lifeline") this.lifelines.set(id, box());
    }
  }

  /** Of an item that is not drawn, a box that is infinitely far from everything. */
  boxOf({ id }: Item): Box {
    return this.boxes.get(id) ?? NOWHERE;
  }

  drawn(...roles: Item["role"][]): Item[] {
    return this.diagram.items.filter(({ id, role }) => roles.includes(role) && this.boxes.has(id));
  }

  get bounds(): Box {
    const sides = (side: number) => [...this.boxes.values()].map((box) => box[side] ?? 0);
    const [left, top] = [Math.min(...sides(0)), Math.min(...sides(1))];
    return [left, top, Math.max(...sides(2)), Math.max(...sides(3))];
  }

  /** Where an item's label is, or would be. */
  labelPoint(item: Item): Point {
    const [label, route] = [this.labels.get(item.id), this.routes.get(item.id)];
    if (label) return centreOf(label.box);
    if (!route) return centreOf(this.boxOf(item));
    const middle = (route.length - 1) / 2;
    return centreOf(
      boxAround(route[Math.floor(middle)] ?? [0, 0], route[Math.ceil(middle)] ?? [0, 0]),
    );
  }

  /** The height at which a sequence's message starts. */
  levelOf(message: Item): number {
    return this.routes.get(message.id)?.[0]?.[1] ?? Infinity;
  }

  /** What a click means: a node, else an edge or its label, else a lifeline, else a group. */
  itemAt(point: Point, reach: number): Item | undefined {
    const toEdge = ({ id }: Item) =>
      Math.min(
        distanceToRoute(this.routes.get(id) ?? [], point),
        Math.max(distanceTo(this.labels.get(id)?.box ?? NOWHERE, point), 0),
      );
    return (
      nearest(this.drawn("node", "note"), (item) => distanceTo(this.boxOf(item), point), 1) ??
      nearest(this.drawn("edge"), toEdge, reach) ??
      this.lifelineAt(point, reach) ??
      this.groupAt(point)
    );
  }

  lifelineAt(point: Point, reach: number): Item | undefined {
    const away = ({ id }: Item) => distanceTo(this.lifelines.get(id) ?? NOWHERE, point);
    return nearest(this.drawn("node"), away, reach);
  }

  /** The innermost group at a point, other than these and those in them. */
  groupAt(point: Point, except: Item[] = []): Item | undefined {
    const around = this.drawn("group").filter(
      (group) => distanceTo(this.boxOf(group), point) <= 0 && !this.diagram.isWithin(group, except),
    );
    return nearest(around, (group) => -distanceTo(this.boxOf(group), point));
  }

  /** Whether a point in a group is on its heading or border, where it can be taken hold of. */
  isOnFrame(group: Item, point: Point): boolean {
    const box = this.boxOf(group);
    return point[1] < box[1] + HEADING || distanceTo(box, point) > -BORDER;
  }

  /** The item to which an arrow key leads. One that is straight ahead comes first. */
  towards(from: Item, axis: Axis, sign: number, among: Item[]): Item | undefined {
    const start = centreOf(this.boxOf(from));
    return nearest(among, (item) => {
      const [x, y] = centreOf(this.boxOf(item));
      const [across, down] = [x - start[0], y - start[1]];
      const [ahead, aside] = axis ? [down * sign, across] : [across * sign, down];
      return ahead > 1 ? ahead + 2.5 * Math.abs(aside) : Infinity;
    });
  }
}
