/**
 * Items are what diagnostics and reviews speak of: the nodes, groups and edges of a generated
 * scene, and the elements themselves in a drawing made by hand.
 */

import { getCommonBounds } from "@excalidraw/excalidraw";
import type {
  ExcalidrawElement,
  ExcalidrawLinearElement,
} from "@excalidraw/excalidraw/element/types";

type Elements = readonly ExcalidrawElement[];

const OUTLINES = ["node", "group", "edge"];
const CLICK_MARGIN = 6;

export const tagOf = (
  element: ExcalidrawElement,
): { id?: string; role?: string; part?: string; parent?: string } =>
  element.customData?.linework ?? {};

export const itemOf = (element: ExcalidrawElement): string =>
  tagOf(element).id ?? ((element.type === "text" && element.containerId) || element.id);

/** The element that stands for each of these items or elements. */
export function outlinesOf(elements: Elements, ids: readonly string[]): ExcalidrawElement[] {
  const wanted = new Set(ids);
  const found = new Map<string, ExcalidrawElement>();
  for (const element of elements) {
    const { id = "", role = "" } = tagOf(element);
    if (wanted.has(element.id)) found.set(element.id, element);
    else if (wanted.has(id) && (OUTLINES.includes(role) || !found.has(id))) found.set(id, element);
  }
  return [...found.values()];
}

/** The words on each item that has any. A generated edge goes by its id, which names its ends. */
export function labelsOf(elements: Elements): Map<string, string> {
  const labels = new Map<string, string>();
  for (const element of elements) {
    const [id, { role }] = [itemOf(element), tagOf(element)];
    if (labels.has(id) || role === "part") continue;
    if (role === "edge") labels.set(id, id.replace(" -> ", " → "));
    else if (element.type === "text") labels.set(id, element.originalText.replaceAll("\n", " "));
  }
  return labels;
}

/** The smallest item at a point of the scene. */
export function itemAt(elements: Elements, x: number, y: number): string | undefined {
  let best: { id: string; area: number } | undefined;
  for (const element of elements) {
    if (tagOf(element).role === "part") continue;
    for (const [left, top, right, bottom] of boxesOf(element)) {
      const distance = Math.max(left - x, x - right, top - y, y - bottom);
      const area = (right - left) * (bottom - top);
      if (distance <= CLICK_MARGIN && area <= (best?.area ?? area))
        best = { id: itemOf(element), area };
    }
  }
  return best?.id;
}

/** An arrow is hit along its segments, not anywhere in the space that it spans. */
function boxesOf(element: ExcalidrawElement): (readonly [number, number, number, number])[] {
  if (element.type !== "arrow") return [getCommonBounds([element])];
  const points = pointsOf(element);
  return points.slice(1).map(([x, y], at) => {
    const [fromX, fromY] = points[at] ?? [x, y];
    return [Math.min(x, fromX), Math.min(y, fromY), Math.max(x, fromX), Math.max(y, fromY)];
  });
}

export function pointsOf(arrow: ExcalidrawLinearElement): [number, number][] {
  return arrow.points.map(([x, y]) => [arrow.x + x, arrow.y + y]);
}
