/** Moves a generated picture to its new layout. An element keeps its id from one to the next. */

import { CaptureUpdateAction, mutateElement } from "@excalidraw/excalidraw";
import type { ExcalidrawElement } from "@excalidraw/excalidraw/element/types";
import type { ExcalidrawImperativeAPI } from "@excalidraw/excalidraw/types";
import { equalityDeep } from "lib0/function";
import type { Stage } from "./stage.ts";
import { MOTION_MS, prefersStillness } from "./viewport.ts";

/** Beyond this many, a frame takes too long for motion to look like motion. */
const MOST_ELEMENTS = 800;

type Points = readonly (readonly [number, number])[];
/** An element, a share of the way to its new place. */
type Tween = (share: number) => ExcalidrawElement;

/** Shows `next`, whose elements it changes meanwhile. The function that it returns stops the motion. */
export function transition(
  stage: Stage,
  canvas: ExcalidrawImperativeAPI,
  next: readonly ExcalidrawElement[],
): () => void {
  const show = (these: readonly ExcalidrawElement[]) =>
    canvas.updateScene({ elements: these, captureUpdate: CaptureUpdateAction.NEVER });
  const shown = new Map(canvas.getSceneElements().map((element) => [element.id, element]));
  const old = new Map([...shown].map(([id, element]) => [id, { ...element }]));
  const elements = next.map((element) => reused(shown.get(element.id), element));
  const isStill = prefersStillness() || document.hidden || elements.length > MOST_ELEMENTS;
  const tweens = isStill ? [] : elements.map((element) => tweenOf(old.get(element.id), element));
  if (!tweens.some(Boolean)) {
    show(elements);
    return () => {};
  }
  const start = performance.now();
  let request = 0;
  const frame = () => {
    const time = Math.min((performance.now() - start) / MOTION_MS, 1);
    const share = 1 - (1 - time) ** 3;
    show(elements.map((element, at) => tweens[at]?.(share) ?? element));
    stage.motion.set({ isMoving: time < 1 });
    if (time < 1) request = requestAnimationFrame(frame);
  };
  frame();
  return () => {
    cancelAnimationFrame(request);
    stage.motion.set({ isMoving: false });
  };
}

/** What may differ between two elements that Excalidraw would make the same bitmap of. */
const UNSEEN = {
  x: 0,
  y: 0,
  index: 0,
  opacity: 0,
  version: 0,
  versionNonce: 0,
  updated: 0,
  boundElements: 0,
};

/** Excalidraw keeps a bitmap for each element object, and making them is most of a frame's work. */
function reused(old: ExcalidrawElement | undefined, next: ExcalidrawElement): ExcalidrawElement {
  // An arrow's bitmap has a gap for its label.
  const hasGap = [old, next].some((each) => each?.type === "arrow" && each.boundElements?.length);
  if (!old || hasGap || !equalityDeep({ ...old, ...UNSEEN }, { ...next, ...UNSEEN })) return next;
  const { x, y, index, opacity, boundElements } = next;
  return mutateElement(old, { x, y, index, opacity, boundElements }, false);
}

const mix = (from: number, to: number, share: number) =>
  share === 1 ? to : from + (to - from) * share;

function tweenOf(from: ExcalidrawElement | undefined, to: ExcalidrawElement): Tween | undefined {
  const { x, y, width, height, opacity } = to;
  if (from?.type !== to.type) {
    return (share) => mutateElement(to, { opacity: opacity * share ** 3 }, false);
  }
  const [before, after] = [pointsOf(from), pointsOf(to)];
  const keepsShape =
    from.width === width && from.height === height && String(before) === String(after);
  if (keepsShape && from.x === x && from.y === y) return undefined;
  if (keepsShape || to.type === "text") {
    const [startX, startY] = [
      from.x + (from.width - width) / 2,
      from.y + (from.height - height) / 2,
    ];
    return (share) =>
      mutateElement(to, { x: mix(startX, x, share), y: mix(startY, y, share) }, false);
  }
  const count = Math.max(before.length, after.length);
  const [starts, ends] = [withCount(before, count), withCount(after, count)];
  return (share) => {
    if (share === 1) return to;
    const points = ends.map(([endX, endY], at) => {
      const [startX, startY] = starts[at] ?? [endX, endY];
      return [mix(startX, endX, share), mix(startY, endY, share)];
    });
    return {
      ...to,
      x: mix(from.x, x, share),
      y: mix(from.y, y, share),
      width: mix(from.width, width, share),
      height: mix(from.height, height, share),
      ...(count && { points }),
    } as ExcalidrawElement;
  };
}

const pointsOf = (element: ExcalidrawElement): Points =>
  "points" in element ? element.points : [];

/** The same line through more points, which are spread evenly over its segments. */
function withCount(points: Points, count: number): Points {
  return Array.from({ length: count }, (_, at) => {
    const place = (at * (points.length - 1)) / (count - 1);
    const [x, y] = points[Math.floor(place)] ?? [0, 0];
    const [nextX, nextY] = points[Math.ceil(place)] ?? [x, y];
    return [mix(x, nextX, place % 1), mix(y, nextY, place % 1)];
  });
}
