/** Sends the offline copies that closed or reloaded tabs have left in this browser. */

import { useEffect, useEffectEvent } from "react";
import { toast } from "sonner";
import { showError, useSession } from "../api/queries.ts";
import type { Session } from "../api/types.ts";
import { catalogue } from "../app/i18n.ts";
import { uploadImage } from "../canvas/images.ts";
import { type OfflineCopy, offlineCopiesOf, replaceOfflineCopies } from "./offline-copies.ts";
import { join } from "./rooms.ts";

const t = catalogue({
  recovered: [
    (drawing: string) => `Your offline changes to ${drawing} have been sent.`,
    (drawing: string) => `你对 ${drawing} 的离线更改已发送。`,
  ],
  left: [
    (name: string, drawing: string) =>
      `This browser holds unsent changes to ${drawing}, made by ${name} under another login.`,
    (name: string, drawing: string) =>
      `此浏览器中存有 ${name} 在另一次登录时对 ${drawing} 所做的未发送更改。`,
  ],
  send: ["Send as mine", "以我的名义发送"],
  discard: ["Discard", "丢弃"],
});

const ownCopies = async (session: Session) =>
  (await offlineCopiesOf(session)).filter(({ author }) => author.id === session.actor.id);

/** Sends the person's own copies. Those of another login are only offered, and only to editors. */
export function useOfflineRecovery() {
  const session = useSession();
  const recover = useEffectEvent(async () => {
    for (const copy of await offlineCopiesOf(session)) {
      if (copy.author.id === session.actor.id) send(copy);
      else if (session.canEdit) offer(copy);
    }
  });
  useEffect(() => void recover(), []);
}

/** Takes the person's copies into open rooms, those of other tabs included. */
export async function sendOfflineCopies(session: Session) {
  for (const copy of await ownCopies(session)) send(copy);
}

export async function clearOfflineCopies(session: Session) {
  const ids = (await ownCopies(session)).map(({ id }) => id);
  if (ids.length) await replaceOfflineCopies(ids);
}

function offer(copy: OfflineCopy) {
  toast.warning(t.left(copy.author.name, copy.drawing), {
    id: copy.id,
    duration: Infinity,
    closeButton: true,
    action: { label: t.send, onClick: () => send(copy) },
    cancel: { label: t.discard, onClick: () => replaceOfflineCopies([copy.id]).catch(showError) },
  });
}

/** If the copy's room has ended, it is rescued as a version like any other unsent work. */
async function send(copy: OfflineCopy) {
  const { room, backup, leave } = join(copy.room, () => {});
  backup.adopt(copy);
  for (const file of Object.values(copy.files)) uploadImage(room, file);
  try {
    await room.until(({ dirty, ended }) => !dirty || ended);
    if (room.state.value.ended) return;
    if (copy.edited.length)
      (await import("../canvas/repair-offline.ts")).repairAfterMerge(room.doc, copy);
    toast.success(t.recovered(room.drawing), { id: copy.room });
  } catch (error) {
    showError(error as Error);
  } finally {
    leave();
  }
}
