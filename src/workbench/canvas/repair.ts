/**
 * Repairs labels and arrows after a merge.
 *
 * Changing a shape also changes its label and its arrows. When two people's edits meet in one of
 * those, each field is one person's or the other's, and together they may make no sense.
 */

import { getCommonBounds, mutateElement, restoreElements } from "@excalidraw/excalidraw";
import type {
  ExcalidrawElement,
  ExcalidrawLinearElement,
  ExcalidrawTextElement,
} from "@excalidraw/excalidraw/element/types";
import { equalityDeep } from "lib0/function";
import { pointsOf } from "./items.ts";

type Elements = ReadonlyMap<string, ExcalidrawElement>;
type Point = [number, number];
export type Box = Pick<ExcalidrawElement, "x" | "y" | "width" | "height">;

const SLACK = 8;
/** By how much two browsers, or a browser and the server, may differ in measuring a text. */
const MEASURING_ERROR = 0.1;

/** Others' changes, as they reach a canvas. */
export interface RemoteChange {
  before: Elements;
  now: Elements;
  changed: string[];
  /** What was edited on this canvas. Nothing else is repaired, so that looking changes nothing. */
  edited: ReadonlySet<string>;
  /** What others have selected. They may be pulling an arrow off its shape on purpose. */
  selectedByOthers: ReadonlySet<string>;
}

/** Repaired copies of the elements that a remote change has left out of place. */
export function repaired(change: RemoteChange): ExcalidrawElement[] {
  const { now, changed, edited, selectedByOthers } = change;
  const attached = changed.flatMap((id) => now.get(id)?.boundElements ?? []).map(({ id }) => id);
  return [...new Set([...changed, ...attached])].flatMap((id) => {
    const element = now.get(id);
    if (!element || element.isDeleted || !edited.has(id)) return [];
    if (element.type === "text") return fitText(element, change);
    const routed =
      element.type === "arrow" && !selectedByOthers.has(id) ? reattach(element, change) : [];
    return [...routed, ...withOneLabel(element, now)];
  });
}

function fitText(text: ExcalidrawTextElement, { before, now }: RemoteChange) {
  const box = now.get(text.containerId ?? "");
  const [oldText, oldBox] = [before.get(text.id), before.get(text.containerId ?? "")];
  const usual: Point = oldText && oldBox ? offset(oldText, oldBox) : [0, 0];
  const result = recentre(remeasure(text, box), box, usual);
  return result === text ? [] : [result];
}

/** One person's words may have come with the lines or the size of another's. */
function remeasure(text: ExcalidrawTextElement, box: ExcalidrawElement | undefined) {
  const letters = (words: string) => words.replace(/\s/g, "");
  const sticksOut = box && box.type !== "arrow" && text.width > box.width;
  const wraps = sticksOut || letters(text.text) !== letters(text.originalText);
  const draft = { ...text, text: wraps ? text.originalText : text.text };
  const [fresh] = restoreElements(wraps && box ? [draft, box] : [draft], null, {
    repairBindings: true,
    refreshDimensions: true,
  });
  if (fresh?.type !== "text") return text;
  const { width, height } = fresh;
  // Room to spare does no harm, and a generated label has some on purpose.
  const isCut = Math.max(width / text.width, height / text.height) > 1 + MEASURING_ERROR;
  return wraps || isCut ? { ...text, text: fresh.text, width, height } : text;
}

/** A label belongs in the middle of its box, or as far from it as usual: beside an icon, say. */
function recentre(label: ExcalidrawTextElement, box: ExcalidrawElement | undefined, usual: Point) {
  if (label.textAlign !== "center" || label.verticalAlign !== "middle") return label;
  // An arrow's label is drawn on the arrow, wherever it is stored.
  if (!box || box.type === "arrow") return label;
  const [x, y] = offset(label, box);
  const [across, down] = [usual[0] - x, usual[1] - y];
  if (Math.min(Math.hypot(x, y), Math.hypot(across, down)) <= 2) return label;
  return { ...label, x: label.x + across, y: label.y + down };
}

const offset = (label: ExcalidrawElement, box: ExcalidrawElement): Point => [
  label.x - box.x + (label.width - box.width) / 2,
  label.y - box.y + (label.height - box.height) / 2,
];

/** Excalidraw shows one label of a shape. When two people gave it one, the other goes under it. */
function withOneLabel(shape: ExcalidrawElement, elements: Elements): ExcalidrawElement[] {
  const bound = shape.boundElements ?? [];
  const spare = bound
    .flatMap(({ id }) => elements.get(id) ?? [])
    .filter((each) => each.type === "text" && !each.isDeleted)
    .sort((a, b) => (a.id < b.id ? -1 : 1))
    .slice(1);
  if (!spare.length) return [];
  let [left, , right, bottom] = getCommonBounds([shape]);
  const freed = spare.map((label) => {
    const y = bottom + SLACK;
    bottom = y + label.height;
    return { ...label, containerId: null, x: (left + right - label.width) / 2, y };
  });
  const boundElements = bound.filter(({ id }) => !spare.some((label) => label.id === id));
  return [{ ...shape, boundElements }, ...freed];
}

/** Puts each end that has come off its shape back where it was on it. */
function reattach(arrow: ExcalidrawLinearElement, { before, now }: RemoteChange) {
  const old = before.get(arrow.id);
  if (old?.type !== "arrow") return [];
  let points = pointsOf(arrow);
  const original = points;
  for (const [end, key] of [
    [0, "startBinding"],
    [-1, "endBinding"],
  ] as const) {
    const [binding, ours, theirs] = [arrow[key], pointsOf(old).at(end), points.at(end)];
    if (!binding || !ours || !theirs || !equalityDeep(binding, old[key])) continue;
    const [oldShape, shape] = [before.get(binding.elementId), now.get(binding.elementId)];
    const reach = binding.gap * Math.SQRT2 + SLACK;
    if (oldShape && shape && touches(ours, oldShape, reach) && !touches(theirs, shape, reach))
      points = points.with(end, movedWithShape(ours, oldShape, shape));
  }
  if (points === original) return [];

  // Excalidraw routes an elbow arrow only in place, on the canvas. That is then undone.
  const [x, y] = points[0] as Point;
  const untouched = { ...arrow };
  const relative = points.map(([across, down]) => [across - x, down - y]);
  const routed = { ...mutateElement(arrow, { x, y, points: relative } as never, false) };
  Object.assign(arrow, untouched);
  return [routed];
}

/** Where a point at a shape goes when the shape is moved or resized. It keeps its distance. */
export function movedWithShape([x, y]: Point, from: Box, to: Box): Point {
  const growth = (along: number, old: number, size: number) =>
    Math.min(Math.max(along / old || 0, 0), 1) * (size - old);
  return [
    x + to.x - from.x + growth(x - from.x, from.width, to.width),
    y + to.y - from.y + growth(y - from.y, from.height, to.height),
  ];
}

function touches([x, y]: Point, shape: ExcalidrawElement, reach: number): boolean {
  const [left, top, right, bottom] = getCommonBounds([shape]);
  const outside = Math.max(left - x, x - right, top - y, y - bottom);
  // Any other outline runs well inside its bounds.
  const isUpright = shape.type === "rectangle" && shape.angle === 0;
  return (isUpright ? Math.abs(outside) : outside) <= reach;
}
