/** Undo and redo across a diagram's own source and those of its models, newest step first. */

import { useCallback, useSyncExternalStore } from "react";
import { type Room, STEP_TIME } from "../room/room.ts";

export type Way = "undo" | "redo";

/** The room whose last step, in that direction, is the latest. */
export function roomToStep(rooms: Room[], way: Way): Room | undefined {
  const timeOf = ({ history }: Room): number =>
    history[`${way}Stack`].at(-1)?.meta.get(STEP_TIME) ?? 0;
  return rooms.filter(timeOf).sort((one, other) => timeOf(other) - timeOf(one))[0];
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
  return useSyncExternalStore(subscribe, () => !!roomToStep(rooms, way));
}
