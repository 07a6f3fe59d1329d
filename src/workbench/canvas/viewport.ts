/** Scrolls and zooms the canvas. */

import { getCommonBounds } from "@excalidraw/excalidraw";
import type { ExcalidrawElement } from "@excalidraw/excalidraw/element/types";
import type { ExcalidrawImperativeAPI } from "@excalidraw/excalidraw/types";

export const MOTION_MS = 220;

export const prefersStillness = () => matchMedia("(prefers-reduced-motion)").matches;

export function fit(
  canvas: ExcalidrawImperativeAPI,
  elements: readonly ExcalidrawElement[] = canvas.getSceneElements(),
  animate = false,
) {
  if (!elements.length) return;
  canvas.scrollToContent(elements, {
    fitToViewport: true,
    viewportZoomFactor: 1,
    maxZoom: 1,
    // Clear of the tool bars.
    canvasOffsets: { top: 76, right: 32, bottom: 60, left: 32 },
    animate: animate && !prefersStillness(),
    duration: MOTION_MS,
  });
}

/** Moves the viewport to these elements, unless they are all in it. */
export function reveal(canvas: ExcalidrawImperativeAPI, elements: readonly ExcalidrawElement[]) {
  if (!elements.length) return;
  const { scrollX, scrollY, width, height, zoom } = canvas.getAppState();
  const [left, top, right, bottom] = getCommonBounds(elements);
  const across = left + scrollX >= 0 && (right + scrollX) * zoom.value <= width;
  const down = top + scrollY >= 0 && (bottom + scrollY) * zoom.value <= height;
  if (!across || !down) fit(canvas, elements, true);
}

export function centreOn(canvas: ExcalidrawImperativeAPI, { x, y }: { x: number; y: number }) {
  const { width, height, zoom } = canvas.getAppState();
  const [scrollX, scrollY] = [width / 2 / zoom.value - x, height / 2 / zoom.value - y];
  if (Number.isFinite(scrollX + scrollY)) canvas.updateScene({ appState: { scrollX, scrollY } });
}

/** Keeps the drawing in place on the screen when a banner comes or goes above the canvas. */
export function keepViewportOnResize(canvas: ExcalidrawImperativeAPI): () => void {
  let top = canvas.getAppState().offsetTop;
  return canvas.onChange((_elements, { offsetTop, scrollY, zoom }) => {
    const shift = (top - offsetTop) / zoom.value;
    top = offsetTop;
    if (shift) canvas.updateScene({ appState: { scrollY: scrollY + shift } });
  });
}
