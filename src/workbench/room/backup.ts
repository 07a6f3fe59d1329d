/** Keeps a room's unsent edits as an offline copy in the browser, until the server has them. */

import { wait } from "lib0/promise";
import { uuidv4 } from "lib0/random";
import * as Y from "yjs";
import type { Session } from "../api/types.ts";
import { storedElements } from "./fields.ts";
import { type OfflineCopy, replaceOfflineCopies } from "./offline-copies.ts";
import type { Room } from "./room.ts";

/** A connection that acknowledges nothing for this long may be dead without knowing it. */
const STALL_MS = 400;
/** The pause after a write, as a multiple of its cost, so that a large scene stays responsive. */
const PAUSE = 4;

export class Backup {
  private readonly room: Room;
  private readonly session: Session;
  /** The stored copies whose edits are all in this room's document. */
  private ids: string[] = [];
  private readonly edited = new Set<string>();
  private changes = 0;
  private storedChanges = 0;
  private running = false;
  private writes: Promise<unknown> = Promise.resolve();

  constructor(room: Room, session: Session) {
    this.room = room;
    this.session = session;
    storedElements(room.doc).observeDeep((events, { local }) => {
      for (const { path, keys } of local ? events : []) {
        for (const id of path.length ? [path[0]] : keys.keys()) this.edited.add(String(id));
      }
    });
    room.onEdit = () => {
      this.changes++;
      this.run();
    };
    room.state.subscribe(() => {
      if (!room.state.value.dirty) this.discard();
    });
  }

  /** Whether closing the tab now would lose an edit. */
  get isBehind() {
    return this.room.state.value.dirty && this.storedChanges < this.changes;
  }

  /** Takes over a copy that another tab, or an earlier visit, has left. */
  adopt(copy: OfflineCopy) {
    this.ids.push(copy.id);
    for (const id of copy.edited) this.edited.add(id);
    this.room.restore(copy);
  }

  /** Stores the edits now, unless they are stored already or the server has them. */
  flush() {
    return this.enqueue(async () => {
      if (!this.isBehind) return;
      const { changes } = this;
      const [copy, replaced] = [this.copy(), [...this.ids]];
      await replaceOfflineCopies(replaced, copy);
      this.ids = [...this.ids.filter((id) => !replaced.includes(id)), copy.id];
      this.storedChanges = changes;
      this.room.state.set({ backupFailed: false });
    });
  }

  /** Deletes the copy, once its edits are safe elsewhere. */
  discard() {
    return this.enqueue(async () => {
      const { dirty, ended } = this.room.state.value;
      if (dirty && !ended) return;
      this.storedChanges = this.changes;
      this.edited.clear();
      if (this.ids.length) await replaceOfflineCopies(this.ids.splice(0));
    });
  }

  private enqueue(write: () => Promise<void>) {
    this.writes = this.writes.then(write).catch(() => this.room.state.set({ backupFailed: true }));
    return this.writes;
  }

  /** While the server keeps acknowledging edits, nothing is written. */
  private async run() {
    if (this.running) return;
    this.running = true;
    while (this.isBehind && !this.room.doc.isDestroyed) {
      const { acknowledged } = this.room;
      const { offline, backupFailed } = this.room.state.value;
      if (!offline || backupFailed) await wait(STALL_MS);
      if (this.room.acknowledged > acknowledged) continue;
      const start = performance.now();
      await this.flush();
      await wait(Math.min(PAUSE * (performance.now() - start), STALL_MS));
    }
    this.running = false;
  }

  private copy(): OfflineCopy {
    const { name, drawing, doc, files } = this.room;
    const { project, actor } = this.session;
    return {
      id: uuidv4(),
      project: { id: project.id, folder: project.folder },
      author: { id: actor.id, name: actor.name },
      room: name,
      drawing,
      update: Y.encodeStateAsUpdate(doc),
      files,
      edited: [...this.edited],
    };
  }
}
