/** The dots from which an edge is drawn, and by which a selected edge's ends are moved. */

import type { Item } from "./diagram.ts";
import { centreOf, type Layout, type Point } from "./layout.ts";

export interface Handle {
  item: Item;
  at: Point;
  /** Of an edge. A node's handle has none. */
  end?: "from" | "to";
  /** Away from its node, as a unit vector. */
  outwards?: Point;
}

/** In pixels of the screen. */
export const [HANDLE_OFFSET, HANDLE_REACH] = [14, 10];

export function handlesOf(
  layout: Layout,
  selected: Item[],
  hover: { id: string; y?: number } | undefined,
  zoom: number,
): Handle[] {
  const { diagram } = layout;
  const only = selected.length === 1 ? selected[0] : undefined;
  const [route, hovered] = [only && layout.routes.get(only.id), diagram.get(hover?.id)];
  const [first, last] = [route?.[0], route?.at(-1)];
  const ends: Handle[] = [];
  if (only && first && last && !diagram.structure.has_branches) {
    ends.push({ item: only, at: first, end: "from" }, { item: only, at: last, end: "to" });
  }
  if (diagram.isSequence) {
    if (!hovered || hover?.y === undefined) return ends;
    return [...ends, { item: hovered, at: [centreOf(layout.boxOf(hovered))[0], hover.y] }];
  }
  const node = [hovered, only].find((item) => item?.role === "node");
  if (!node || diagram.structure.is_list) return ends;
  const [left, top, right, bottom] = layout.boxOf(node);
  const [x, y] = centreOf(layout.boxOf(node));
  const offset = HANDLE_OFFSET / zoom;
  if (!Number.isFinite(x)) return ends;
  return [
    ...ends,
    { item: node, at: [x, top - offset], outwards: [0, -1] },
    { item: node, at: [right + offset, y], outwards: [1, 0] },
    { item: node, at: [x, bottom + offset], outwards: [0, 1] },
    { item: node, at: [left - offset, y], outwards: [-1, 0] },
  ];
}
