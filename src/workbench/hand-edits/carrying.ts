/**
 * Makes a generated group carry what lies in it, when it is dragged or moved with the arrow keys.
 *
 * Its members join the selection for just as long as the move lasts. So Excalidraw moves them,
 * routes their arrows and makes one undo step, while a colour or Delete affects the group alone.
 */

import { CaptureUpdateAction, getCommonBounds } from "@excalidraw/excalidraw";
import type { ExcalidrawElement } from "@excalidraw/excalidraw/element/types";
import type { AppState, ExcalidrawImperativeAPI } from "@excalidraw/excalidraw/types";
import { flushSync } from "react-dom";
import { pointsOf, tagOf } from "../canvas/items.ts";

type Elements = readonly ExcalidrawElement[];
type Selection = Pick<AppState, "selectedElementIds" | "selectedGroupIds">;

/** Runs until the returned function is called. */
export function carryMembers(canvas: ExcalidrawImperativeAPI): () => void {
  const listening = new AbortController();
  const options = { capture: true, signal: listening.signal };
  let own: Selection | undefined;
  let mayDrag = false;

  const select = (appState: Selection) => flushSync(() => canvas.updateScene({ appState }));
  const pickUp = () => {
    const { selectedElementIds, selectedGroupIds, viewModeEnabled } = canvas.getAppState();
    const elements = canvas.getSceneElements();
    const groups = elements.filter(
      (each) => selectedElementIds[each.id] && tagOf(each).role === "group",
    );
    if (own || viewModeEnabled || !groups.length) return;
    own = { selectedElementIds, selectedGroupIds };
    const carried = membersOf(groups, elements).map(({ id }) => [id, true]);
    select({
      ...own,
      selectedElementIds: { ...selectedElementIds, ...Object.fromEntries(carried) },
    });
  };
  const putDown = ({ type }: Event) => {
    mayDrag = false;
    // After Excalidraw has finished the move.
    setTimeout(() => {
      // Excalidraw has recorded a drag for undo, but not a move by the keys.
      const captureUpdate = CaptureUpdateAction[type === "keyup" ? "IMMEDIATELY" : "EVENTUALLY"];
      if (own && !listening.signal.aborted) canvas.updateScene({ appState: own, captureUpdate });
      own = undefined;
    });
  };

  const stop = canvas.onPointerDown((tool, { hit, resize }) => {
    const isHit = hit.element !== null || hit.hasHitCommonBoundingBoxOfSelectedElements;
    mayDrag = tool.type === "selection" && isHit && !resize.handleType;
  });
  const onPointerMove = () => {
    if (mayDrag) pickUp();
    mayDrag = false;
  };
  const onKeyDown = ({ key, target, ctrlKey, metaKey, altKey }: KeyboardEvent) => {
    const isOnCanvas = target instanceof Element && target.matches(".excalidraw");
    if (isOnCanvas && key.startsWith("Arrow") && !(ctrlKey || metaKey || altKey)) pickUp();
  };
  window.addEventListener("pointermove", onPointerMove, options);
  window.addEventListener("keydown", onKeyDown, options);
  for (const end of ["pointerup", "pointercancel"]) window.addEventListener(end, putDown, options);
  window.addEventListener(
    "keyup",
    (event) => event.key.startsWith("Arrow") && putDown(event),
    options,
  );
  return () => {
    stop();
    listening.abort();
  };
}

/** By where things lie now, so a node that was dragged out stays, and a new shape comes along. */
function membersOf(groups: Elements, elements: Elements): ExcalidrawElement[] {
  const isInside = (x: number, y: number, size = 0) =>
    groups.some(
      (group) =>
        size < group.width * group.height &&
        x >= group.x &&
        x <= group.x + group.width &&
        y >= group.y &&
        y <= group.y + group.height,
    );
  const loose = elements.filter(
    (each) => !each.locked && !(each.type === "text" && each.containerId),
  );
  const shapes = loose.filter((each) => {
    const [left, top, right, bottom] = getCommonBounds([each]);
    const isPart =
      each.groupIds.length > 0 && ["part", "node-text"].includes(tagOf(each).role ?? "");
    const size = (right - left) * (bottom - top);
    return (
      each.type !== "arrow" && !isPart && isInside((left + right) / 2, (top + bottom) / 2, size)
    );
  });
  // What Excalidraw holds together, such as a cylinder and its lid, moves as one.
  const wholes = new Set([...groups, ...shapes].flatMap(({ groupIds }) => groupIds));
  const carried = new Set(
    [
      ...groups,
      ...shapes,
      ...loose.filter(({ groupIds }) => groupIds.some((id) => wholes.has(id))),
    ].map(({ id }) => id),
  );
  return loose.filter((each) => {
    if (each.type !== "arrow" || carried.has(each.id)) return carried.has(each.id);
    const points = pointsOf(each);
    return [each.startBinding, each.endBinding].every((binding, end) =>
      binding ? carried.has(binding.elementId) : isInside(...(points.at(-end) ?? [0, 0])),
    );
  });
}
