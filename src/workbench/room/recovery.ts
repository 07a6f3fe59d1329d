/** Sends the drafts that closed or reloaded tabs have left in this browser. */

import { useEffect, useEffectEvent } from "react";
import { toast } from "sonner";
import { report, useSession } from "../api/queries.ts";
import type { Session } from "../api/types.ts";
import { catalogue } from "../app/i18n.ts";
import { uploadImage } from "../canvas/images.ts";
import { type Draft, draftsOf, replaceDrafts } from "./drafts.ts";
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

const ownDrafts = async (session: Session) =>
  (await draftsOf(session)).filter(({ author }) => author.id === session.actor.id);

/** Sends the person's own drafts. Those of another login are only offered, and only to editors. */
export function useDraftRecovery() {
  const session = useSession();
  const recover = useEffectEvent(async () => {
    for (const draft of await draftsOf(session)) {
      if (draft.author.id === session.actor.id) send(draft);
      else if (session.canEdit) offer(draft);
    }
  });
  useEffect(() => void recover(), []);
}

/** Takes the person's drafts into open rooms, those of other tabs included. */
export async function adoptDrafts(session: Session) {
  for (const draft of await ownDrafts(session)) send(draft);
}

export async function clearDrafts(session: Session) {
  const ids = (await ownDrafts(session)).map(({ id }) => id);
  if (ids.length) await replaceDrafts(ids);
}

function offer(draft: Draft) {
  toast.warning(t.left(draft.author.name, draft.drawing), {
    id: draft.id,
    duration: Infinity,
    closeButton: true,
    action: { label: t.send, onClick: () => send(draft) },
    cancel: { label: t.discard, onClick: () => replaceDrafts([draft.id]).catch(report) },
  });
}

/** If the draft's room has ended, it is rescued as a version like any other unsent work. */
async function send(draft: Draft) {
  const { room, backup, leave } = join(draft.room, () => {});
  backup.adopt(draft);
  for (const file of Object.values(draft.files)) uploadImage(room, file);
  try {
    await room.until(({ dirty, ended }) => !dirty || ended);
    if (room.state.value.ended) return;
    if (draft.edited.length)
      (await import("../canvas/restored.ts")).mendAfterDraft(room.doc, draft);
    toast.success(t.recovered(room.drawing), { id: draft.room });
  } catch (error) {
    report(error as Error);
  } finally {
    leave();
  }
}
