/** One shared document, and the truth about whether the server has all of it. */

import type { BinaryFiles } from "@excalidraw/excalidraw/types";
import { readVarString, readVarUint } from "lib0/decoding";
import { encode, writeVarUint } from "lib0/encoding";
import { WebsocketProvider } from "y-websocket";
import * as Y from "yjs";
import { socketAddress } from "../api/client.ts";
import { loginKey } from "../api/key.ts";
import type { RoomStatus } from "../api/types.ts";
import { Store } from "../app/store.ts";
import { colourPeers } from "./presence.ts";

const ACKNOWLEDGE = 100;
const STATUS = 101;
const HEARTBEAT_MS = 10_000;
/** A frame too large, a malformed frame, an ended login, an ended history. */
const isFinal = (close: CloseEvent | null) => [1009, 4400, 4401, 4409].includes(close?.code ?? 0);

export interface RoomState {
  /** The document has arrived once. */
  loaded: boolean;
  offline: boolean;
  /** The server has not yet committed everything that was done here. */
  dirty: boolean;
  /** The server will take nothing more from this copy of the document. */
  ended: boolean;
  status: RoomStatus | null;
}

export class Room {
  readonly doc = new Y.Doc();
  readonly state = new Store<RoomState>({
    loaded: false,
    offline: false,
    dirty: false,
    ended: false,
    status: null,
  });
  /** The images that have been on this room's canvas. */
  readonly files: BinaryFiles = {};
  readonly provider: WebsocketProvider;
  private edits = 0;
  private acknowledged = 0;
  private uploads = 0;
  private asking: number | undefined;
  private readonly heartbeat = window.setInterval(() => this.ask(), HEARTBEAT_MS);

  constructor(name: string) {
    const provider = new WebsocketProvider(socketAddress("/ws/rooms"), name, this.doc, {
      disableBc: true,
      // Read at each connection, since another tab may have logged in again.
      params: {
        get key() {
          return loginKey();
        },
      },
      shouldReconnect: (close) => !isFinal(close),
    });
    this.provider = provider;
    colourPeers(provider.awareness);
    // Also the first change, without which peers ignore this client's presence.
    provider.awareness.setLocalStateField("dirty", false);

    provider.messageHandlers[ACKNOWLEDGE] = (_reply, message) => {
      this.acknowledged = readVarUint(message);
      this.account();
    };
    provider.messageHandlers[STATUS] = (_reply, message) => {
      this.state.set({ status: JSON.parse(readVarString(message)) });
      this.account();
    };
    provider.on("sync", (synced) => {
      if (!synced) return;
      this.state.set({ loaded: true, offline: false });
      this.ask();
    });
    provider.on("connection-close", (close) => {
      this.state.set(isFinal(close) ? { ended: true } : { offline: true });
    });
    this.doc.on("update", (_update, origin) => {
      if (origin === provider) return;
      this.edits++;
      this.account();
      this.asking ??= window.setTimeout(() => this.ask(), 30);
    });
  }

  get awareness() {
    return this.provider.awareness;
  }

  /** Counts the room as unsaved until `upload` has finished. */
  async during(upload: Promise<unknown>) {
    this.uploads++;
    this.account();
    try {
      await upload;
    } finally {
      this.uploads--;
      this.account();
    }
  }

  /** Resolves once the server has everything, or false as soon as it cannot get it. */
  settled(): Promise<boolean> {
    return new Promise((resolve) => {
      const check = () => {
        const { dirty, offline, ended } = this.state.value;
        if (dirty && !offline && !ended) return;
        stop();
        resolve(!dirty);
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
    clearTimeout(this.asking);
    this.provider.destroy();
    this.doc.destroy();
  }

  private ask() {
    clearTimeout(this.asking);
    this.asking = undefined;
    // Before the two sides have exchanged their differences, an answer would promise too much.
    if (!this.provider.synced || this.provider.ws?.readyState !== WebSocket.OPEN) return;
    this.provider.ws.send(
      encode((message) => {
        writeVarUint(message, ACKNOWLEDGE);
        writeVarUint(message, this.edits);
      }),
    );
  }

  private account() {
    const dirty = this.acknowledged < this.edits || this.uploads > 0;
    const { ended, status } = this.state.value;
    if (dirty !== this.state.value.dirty) this.awareness.setLocalStateField("dirty", dirty);
    // What was on its way when the drawing was archived will never be taken.
    this.state.set({ dirty, ended: ended || (dirty && status?.read_only === true) });
  }
}
