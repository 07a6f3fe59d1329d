/** The open rooms. One stays open after its editor has closed, until its edits are safe. */

import { useEffect, useState } from "react";
import { toast } from "sonner";
import { post } from "../api/client.ts";
import { refresh } from "../api/queries.ts";
import { download } from "../app/files.tsx";
import { catalogue } from "../app/i18n.ts";
import { storedScene } from "./fields.ts";
import { Room } from "./room.ts";

const t = catalogue({
  offline: [
    "Your latest changes have not reached the server yet. Try again once you are back online.",
    "你最近的更改尚未送达服务器。请在恢复连接后重试。",
  ],
  rescued: [
    "The drawing was replaced, deleted or archived while you were editing. Your changes are kept as a version in its history.",
    "图在你编辑期间已被替换、删除或归档。你的更改已作为一个版本保留在历史记录中。",
  ],
  downloaded: [
    "The server could not take your last changes, so they were saved to your downloads.",
    "服务器无法接收你最后的更改，已将其保存到下载文件夹。",
  ],
});

const open = new Map<string, { room: Room; users: number }>();
const rooms = () => [...open.values()].map(({ room }) => room);

const hasUnsavedWork = () => rooms().some((room) => room.state.value.dirty);

/** Waits until the server has every edit, so that what it does next includes them. */
export async function settle() {
  const saved = await Promise.all(rooms().map((room) => room.settled()));
  if (saved.includes(false)) throw new Error(t.offline);
}

export function reconnectRooms() {
  for (const room of rooms()) room.reconnect();
}

window.addEventListener("beforeunload", (event) => hasUnsavedWork() && event.preventDefault());
// A socket takes half a minute to notice a lost network. Trying a new one tells at once.
window.addEventListener("offline", reconnectRooms);

/** The room of this name, once its document has arrived. */
export function useRoom(name: string | null): Room | null {
  const [joined, setJoined] = useState<{ name: string; room: Room } | null>(null);
  useEffect(() => {
    if (!name) return;
    let leave: () => void;
    let again: number | undefined;
    const enter = () => {
      leave = join(name, (room) => {
        const { loaded, ended } = room.state.value;
        setJoined((old) => (!loaded || ended ? null : old?.room === room ? old : { name, room }));
        if (!ended) return;
        // The name outlives this copy of the document if only the copy was at fault.
        leave();
        again = window.setTimeout(enter, 1000);
      });
    };
    enter();
    return () => {
      clearTimeout(again);
      leave();
    };
  }, [name]);
  return joined?.name === name ? joined.room : null;
}

function join(name: string, onChange: (room: Room) => void): () => void {
  const held = open.get(name) ?? { room: start(name), users: 0 };
  open.set(name, held);
  held.users++;
  const unsubscribe = held.room.state.subscribe(() => onChange(held.room));
  onChange(held.room);
  return () => {
    unsubscribe();
    held.users--;
    // After the canvas and the source editor, which are closing too, have had their last word.
    queueMicrotask(() => tidy(name, held.room));
  };
}

function start(name: string): Room {
  const room = new Room(name);
  room.state.subscribe(() => queueMicrotask(() => tidy(name, room)));
  return room;
}

async function tidy(name: string, room: Room) {
  const held = open.get(name);
  const { dirty, ended } = room.state.value;
  if (held?.room !== room || (!ended && (held.users > 0 || dirty))) return;
  open.delete(name);
  if (ended && dirty) await rescue(room);
  room.close();
  if (ended) await Promise.all([refresh("session"), refresh("drawing")]);
}

async function rescue({ doc, files, state }: Room) {
  const drawing = state.value.status?.drawing ?? "drawing";
  const source = doc.share.has("source") ? doc.getText("source").toString() : undefined;
  const scene = source === undefined ? { ...storedScene(doc), files } : undefined;
  try {
    await post("/api/rescue", { drawing, source, scene });
    toast.warning(t.rescued, { duration: Infinity, closeButton: true });
  } catch {
    const content = source ?? JSON.stringify({ type: "excalidraw", version: 2, ...scene });
    download(scene ? "unsaved.excalidraw" : "unsaved.txt", new Blob([content]));
    toast.error(t.downloaded, { duration: Infinity, closeButton: true });
  }
}
