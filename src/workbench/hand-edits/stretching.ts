/** Stretches the elements that draw a shape to a new box, and keeps its corners and icon in size. */

import type { ExcalidrawElement } from "@excalidraw/excalidraw/element/types";
import { pointsOf } from "../canvas/items.ts";
import type { Box } from "../canvas/repair.ts";

type Point = [number, number];
/** A box along one axis: where it starts, and its length. */
type Span = [start: number, length: number];

export const centreOf = ({ x, y, width, height }: Box): Point => [x + width / 2, y + height / 2];

/** Along one axis. A part that is short moves with its side, or with the middle if it is there. */
function stretch(values: number[], [start, length]: Span, [newStart, newLength]: Span): number[] {
  const shares = values.map((value) => (value - start) / length);
  const [low, high] = [Math.min(...shares), Math.max(...shares)];
  const side = (share: number, slack: number) =>
    Math.abs(share - 0.5) < slack ? 0.5 : Math.round(share);
  const moved = (value: number, anchor: number) =>
    value - start + newStart + Math.min(Math.max(anchor, 0), 1) * (newLength - length);
  if (high - low < 0.6) return values.map((value) => moved(value, side((low + high) / 2, 0.21)));
  // A curve has points all along it, and is scaled. Straight sides just get longer.
  const isCurved = shares.some(
    (share) => Math.abs(share - 0.5) > 0.01 && Math.abs(share - 0.5) < 0.15,
  );
  return values.map((value, at) => {
    const share = shares[at] ?? 0;
    return isCurved ? newStart + share * newLength : moved(value, side(share, 0.01));
  });
}

export function stretchedPoints(points: Point[], from: Box, to: Box): Point[] {
  const xs = stretch(
    points.map(([x]) => x),
    [from.x, from.width],
    [to.x, to.width],
  );
  const ys = stretch(
    points.map(([, y]) => y),
    [from.y, from.height],
    [to.y, to.height],
  );
  return xs.map((x, at) => [x, ys[at] ?? 0]);
}

/** The fields that a part gets when its node goes from one box to the other. */
export function stretched(part: ExcalidrawElement, from: Box, to: Box) {
  if (part.type === "text" && part.textAlign === "left")
    return { x: part.x + to.x - from.x, y: part.y + to.y - from.y };
  const corners: Point[] = [
    [part.x, part.y],
    [part.x + part.width, part.y + part.height],
  ];
  const points = stretchedPoints(part.type === "line" ? pointsOf(part) : corners, from, to);
  const [[x, y] = [0, 0], [right, bottom] = [0, 0]] = points;
  if (part.type !== "line") return { x, y, width: right - x, height: bottom - y };
  return { x, y, points: points.map(([across, down]) => [across - x, down - y]) };
}

/** Whether a polygon holds a box, with this much room to its left and right. */
export function holds(polygon: Point[], { x, y, width, height }: Box, room: number): boolean {
  return [y, y + height / 2, y + height].every((level) => {
    const crossings = polygon.flatMap(([fromX, fromY], at) => {
      const [toX, toY] = polygon.at(at - 1) ?? [fromX, fromY];
      if (fromY <= level === toY <= level) return [];
      return fromX + ((level - fromY) / (toY - fromY)) * (toX - fromX);
    });
    return Math.min(...crossings) <= x - room && Math.max(...crossings) >= x + width + room;
  });
}
