/**
 * Moving a shape also moves its label and its arrows. When two people's edits meet in one of
 * those, only one geometry survives, and it may not fit the shapes as they now are.
 */

import { getCommonBounds, mutateElement } from "@excalidraw/excalidraw";
import type {
  ExcalidrawElement,
  ExcalidrawLinearElement,
} from "@excalidraw/excalidraw/element/types";
import { equalityDeep } from "lib0/function";
import { pointsOf } from "./items.ts";

type Elements = Map<string, ExcalidrawElement>;
type Point = [number, number];

const SLACK = 8;

/** The element or its label put back in place, if a change from `before` has left it astray. */
export function mended(
  before: ExcalidrawElement,
  elements: Elements,
): ExcalidrawElement | undefined {
  const now = elements.get(before.id);
  if (!now || now.isDeleted) return undefined;
  // An arrow's label is drawn on the arrow, wherever it is stored.
  if (now.type === "arrow")
    return before.type === "arrow" ? reattached(before, now, elements) : undefined;
  const labelId = now.boundElements?.find(({ type }) => type === "text")?.id;
  return centred(elements.get(labelId ?? now.id), elements);
}

function centred(label: ExcalidrawElement | undefined, elements: Elements) {
  if (label?.type !== "text" || label.isDeleted) return undefined;
  if (label.textAlign !== "center" || label.verticalAlign !== "middle") return undefined;
  const box = elements.get(label.containerId ?? "");
  if (!box || box.type === "arrow") return undefined;
  const x = box.x + (box.width - label.width) / 2;
  const y = box.y + (box.height - label.height) / 2;
  return Math.hypot(x - label.x, y - label.y) > 2 ? { ...label, x, y } : undefined;
}

/** Takes back from the arrow as it was each end that was on its shape and no longer is. */
function reattached(
  before: ExcalidrawLinearElement,
  arrow: ExcalidrawLinearElement,
  elements: Elements,
) {
  let points = pointsOf(arrow);
  const original = points;
  for (const [end, key] of [
    [0, "startBinding"],
    [-1, "endBinding"],
  ] as const) {
    const [binding, ours, theirs] = [arrow[key], pointsOf(before).at(end), points.at(end)];
    const shape = elements.get(binding?.elementId ?? "");
    if (!binding || !shape || !ours || !theirs || !equalityDeep(binding, before[key])) continue;
    const reach = binding.gap * Math.SQRT2 + SLACK;
    if (touches(ours, shape, reach) && !touches(theirs, shape, reach))
      points = points.with(end, ours);
  }
  if (points === original) return undefined;

  // Excalidraw routes an elbow arrow only in place, on the canvas. That is then taken back.
  const [x, y] = points[0] as Point;
  const untouched = { ...arrow };
  const relative = points.map(([across, down]) => [across - x, down - y]);
  const routed = { ...mutateElement(arrow, { x, y, points: relative } as never, false) };
  Object.assign(arrow, untouched);
  return routed;
}

function touches([x, y]: Point, shape: ExcalidrawElement, reach: number): boolean {
  const [left, top, right, bottom] = getCommonBounds([shape]);
  const outside = Math.max(left - x, x - right, top - y, y - bottom);
  // Any other outline runs well inside its bounds.
  const isUpright = shape.type === "rectangle" && shape.angle === 0;
  return (isUpright ? Math.abs(outside) : outside) <= reach;
}
