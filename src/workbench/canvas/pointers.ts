import type { Collaborator, ExcalidrawImperativeAPI, SocketId } from "@excalidraw/excalidraw/types";
import type { Awareness } from "y-protocols/awareness";
import { peersIn } from "../room/presence.ts";

/** Draws others' pointers and selections on the canvas, until the returned function is called. */
export function showPeers(awareness: Awareness, canvas: ExcalidrawImperativeAPI): () => void {
  const show = () => {
    const collaborators = new Map<SocketId, Collaborator>();
    for (const [client, { user, pointer, button, selected }] of peersIn(awareness)) {
      const ids = Array.isArray(selected) ? selected : [];
      collaborators.set(String(client) as SocketId, {
        // Excalidraw derives the colour from this.
        id: user.name,
        username: user.name,
        pointer: Number.isFinite(pointer?.x) && Number.isFinite(pointer?.y) ? pointer : undefined,
        button,
        selectedElementIds: Object.fromEntries(ids.map((id) => [id, true])),
      });
    }
    canvas.updateScene({ collaborators });
  };
  const onChange = (_change: unknown, origin: unknown) => origin !== "local" && show();
  awareness.on("change", onChange);
  show();
  return () => awareness.off("change", onChange);
}

const POINTER_MS = 50;

/** A handler for Excalidraw's `onPointerUpdate` that tells the room, 20 times a second at most. */
export function pointerPublisher(awareness: Awareness) {
  let latest: object | null = null;
  return ({ pointer, button }: { pointer: object; button: string }) => {
    if (!latest) {
      setTimeout(() => {
        const state = awareness.getLocalState();
        if (state) awareness.setLocalState({ ...state, ...latest });
        latest = null;
      }, POINTER_MS);
    }
    latest = { pointer, button };
  };
}
