/** Undo and redo across a diagram's own source and those of its models, newest step first. */

import { useCallback, useSyncExternalStore } from "react";
import { type Room, STEP_TIME } from "../room/room.ts";

export type Way = "undo" | "redo";

/** The rooms that the latest step, in that direction, has changed. */
function roomsToStep(rooms: Room[], way: Way): Room[] {
  const timeOf = ({ history }: Room): number =>
    history[`${way}Stack`].at(-1)?.meta.get(STEP_TIME) ?? 0;
  const latest = Math.max(...rooms.map(timeOf));
  return latest ? rooms.filter((room) => timeOf(room) === latest) : [];
}

export function step(rooms: Room[], way: Way) {
  const now = performance.now();
  for (const { history } of roomsToStep(rooms, way)) {
    if (!history[way]()) continue;
    (way === "undo" ? history.redoStack : history.undoStack).at(-1)?.meta.set(STEP_TIME, now);
  }
}

const EVENTS = ["stack-item-added", "stack-item-popped", "stack-cleared"] as const;

export function useCanStep(rooms: Room[], way: Way): boolean {
  const subscribe = useCallback(
    (listener: () => void) => {
      for (const { history } of rooms) for (const name of EVENTS) history.on(name, listener);
      return () => {
        for (const { history } of rooms) for (const name of EVENTS) history.off(name, listener);
      };
    },
    [rooms],
  );
  return useSyncExternalStore(subscribe, () => roomsToStep(rooms, way).length > 0);
}
