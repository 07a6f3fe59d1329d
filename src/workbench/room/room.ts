/** One shared Yjs document and its connection. It tracks whether the server has every edit. */

import type { BinaryFiles } from "@excalidraw/excalidraw/types";
import { readVarString, readVarUint, readVarUint8Array } from "lib0/decoding";
import { encode, writeVarUint } from "lib0/encoding";
import { uuidv4 } from "lib0/random";
import { WebsocketProvider } from "y-websocket";
import * as Y from "yjs";
import { socketAddress } from "../api/client.ts";
import { loginKey } from "../api/key.ts";
import type { RoomStatus } from "../api/types.ts";
import { Store } from "../app/store.ts";
import type { OfflineCopy } from "./offline-copies.ts";
import { colourPeers } from "./presence.ts";

const ACKNOWLEDGE = 100;
const STATUS = 101;
const GESTURE = 102;
const HEARTBEAT_MS = 10_000;
/** A frame too large, a malformed frame, an ended login, an ended history. */
const isFinal = (close: CloseEvent | null) => [1009, 4400, 4401, 4409].includes(close?.code ?? 0);

const TAB = uuidv4();
/** Sent with a gesture. The server makes its edits, and marks each of them with this. */
export const gestureToken = () => `${TAB} ${performance.now()}`;
/** The key of an undo step's metadata that says when it was made. One gesture has one time. */
export const STEP_TIME = "time";

export interface RoomState {
  /** The document has arrived once. */
  loaded: boolean;
  offline: boolean;
  /** The server has not yet committed everything that was done here. */
  dirty: boolean;
  /** The server will take nothing more from this copy of the document. */
  ended: boolean;
  /** The browser has refused to store the unsent edits, so only this tab has them. */
  backupFailed: boolean;
  status: RoomStatus | null;
}

export class Room {
  readonly doc = new Y.Doc();
  readonly state = new Store<RoomState>({
    loaded: false,
    offline: false,
    dirty: false,
    ended: false,
    backupFailed: false,
    status: null,
  });
  /** The images that have been on this room's canvas. */
  readonly files: BinaryFiles = {};
  readonly provider: WebsocketProvider;
  readonly name: string;
  /** It stays as it was, so that these edits are never sent under someone else's later login. */
  readonly key = loginKey();
  /** The drawing's id, as last heard. */
  drawing = "drawing";
  /** Called after each change that the server does not have yet. */
  onEdit = () => {};
  /** How many of the edits the server has committed. */
  acknowledged = 0;
  private undoManager: Y.UndoManager | undefined;
  private edits = 0;
  private uploads = 0;
  private ackTimer: number | undefined;
  private readonly heartbeat = window.setInterval(() => this.requestAck(), HEARTBEAT_MS);

  constructor(name: string) {
    const provider = new WebsocketProvider(socketAddress("/ws/rooms"), name, this.doc, {
      disableBc: true,
      params: { key: this.key },
      shouldReconnect: (close) => !isFinal(close),
    });
    this.name = name;
    this.provider = provider;
    colourPeers(provider.awareness);
    // Also the first change, without which peers ignore this client's presence.
    provider.awareness.setLocalStateField("dirty", false);

    provider.messageHandlers[ACKNOWLEDGE] = (_reply, message) => {
      this.acknowledged = readVarUint(message);
      this.updateDirty();
    };
    provider.messageHandlers[STATUS] = (_reply, message) => {
      const status: RoomStatus = JSON.parse(readVarString(message));
      this.drawing = status.drawing;
      this.state.set({ status });
      this.updateDirty();
    };
    provider.messageHandlers[GESTURE] = (_reply, message) => {
      const [tab, time] = readVarString(message).split(" ");
      const apply = () => Y.applyUpdate(this.doc, readVarUint8Array(message), provider);
      if (tab === TAB) this.asUndoStep(apply, Number(time));
      else apply();
    };
    provider.on("sync", (synced) => {
      if (!synced) return;
      this.state.set({ loaded: true, offline: false });
      this.requestAck();
    });
    provider.on("connection-close", (close) => {
      this.state.set(isFinal(close) ? { ended: true } : { offline: true });
    });
    this.doc.on("update", (_update, origin) => {
      if (origin !== provider) this.noteEdit();
    });
  }

  get awareness() {
    return this.provider.awareness;
  }

  /** Of a source's room. It takes back only this tab's typing and gestures. */
  get history(): Y.UndoManager {
    if (!this.undoManager) {
      this.undoManager = new Y.UndoManager(this.doc.getText("source"));
      this.undoManager.on("stack-item-added", ({ stackItem }) => {
        stackItem.meta.set(STEP_TIME, performance.now());
      });
    }
    return this.undoManager;
  }

  private asUndoStep(applyFromServer: () => void, time: number) {
    const { history, provider } = this;
    history.stopCapturing();
    history.addTrackedOrigin(provider);
    try {
      applyFromServer();
      history.undoStack.at(-1)?.meta.set(STEP_TIME, time);
    } finally {
      history.removeTrackedOrigin(provider);
      history.stopCapturing();
    }
  }

  /** Merges an offline copy into the document. It counts as unsent until the server acknowledges it. */
  restore({ drawing, files, update }: OfflineCopy) {
    if (!this.state.value.status) this.drawing = drawing;
    Object.assign(this.files, files);
    Y.applyUpdate(this.doc, update);
    this.noteEdit();
  }

  /** Counts the room as unsaved until `upload` has finished. */
  async trackUpload(upload: Promise<unknown>) {
    this.uploads++;
    this.updateDirty();
    this.onEdit();
    try {
      await upload;
    } finally {
      this.uploads--;
      this.updateDirty();
    }
  }

  /** Resolves once the server has everything, or false as soon as it cannot get it. */
  async settled(): Promise<boolean> {
    await this.until(({ dirty, offline, ended }) => !dirty || offline || ended);
    return !this.state.value.dirty;
  }

  until(holds: (state: RoomState) => boolean): Promise<void> {
    return new Promise((resolve) => {
      const check = () => {
        if (!holds(this.state.value)) return;
        stop();
        resolve();
      };
      const stop = this.state.subscribe(check);
      check();
    });
  }

  reconnect() {
    if (this.state.value.ended) return;
    this.provider.disconnect();
    this.provider.connect();
  }

  close() {
    clearInterval(this.heartbeat);
    clearTimeout(this.ackTimer);
    this.provider.destroy();
    this.doc.destroy();
  }

  private noteEdit() {
    this.edits++;
    this.updateDirty();
    this.onEdit();
    this.ackTimer ??= window.setTimeout(() => this.requestAck(), 30);
  }

  private requestAck() {
    clearTimeout(this.ackTimer);
    this.ackTimer = undefined;
    // Before the two sides have exchanged their differences, an acknowledgement would miss edits.
    if (!this.provider.synced || this.provider.ws?.readyState !== WebSocket.OPEN) return;
    this.provider.ws.send(
      encode((message) => {
        writeVarUint(message, ACKNOWLEDGE);
        writeVarUint(message, this.edits);
      }),
    );
  }

  private updateDirty() {
    const dirty = this.acknowledged < this.edits || this.uploads > 0;
    const { ended, status } = this.state.value;
    if (dirty !== this.state.value.dirty) this.awareness.setLocalStateField("dirty", dirty);
    // The server drops edits that were unsent when the drawing was archived.
    this.state.set({ dirty, ended: ended || (dirty && status?.read_only === true) });
  }
}
