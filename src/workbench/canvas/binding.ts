/**
 * Keeps an Excalidraw canvas and a room's document the same.
 *
 * It remembers each element as the canvas last showed it, and writes only the fields that differ
 * from that. So whatever Excalidraw fills in or repairs on loading is never written, and looking
 * at a drawing changes nothing. Changes from others bypass the canvas's undo history.
 */

import {
  CaptureUpdateAction,
  isInvisiblySmallElement,
  restoreElements,
} from "@excalidraw/excalidraw";
import type { ExcalidrawElement } from "@excalidraw/excalidraw/element/types";
import type { ExcalidrawImperativeAPI } from "@excalidraw/excalidraw/types";
import { uint32 } from "lib0/random";
import { flushSync } from "react-dom";
import * as Y from "yjs";
import {
  differences,
  type Fields,
  fromFields,
  inPaintOrder,
  store,
  storedElements,
  storedSettings,
  toFields,
} from "../room/fields.ts";
import { type RemoteChange, repaired } from "./repair.ts";

const FRAME_MS = 16;
const GESTURE_MS = 40;
/** Fields of old files that would override the ones which an edit writes. */
const SUPERSEDED = ["font", "strokeSharpness", "boundElementIds"];

/** What follows from measuring and wrapping a text's `originalText`. */
const MEASURED = ["geometry", "size", "text"];

interface ShownElement {
  nonce: number;
  fields: Fields;
}

export class SceneBinding {
  private readonly doc: Y.Doc;
  private readonly stored: Y.Map<Y.Map<unknown>>;
  private canvas: ExcalidrawImperativeAPI | undefined;
  private readonly shown = new Map<string, ShownElement>();
  private background = "";
  /** The fields that others have changed and the canvas has yet to show, by element. */
  private readonly pending = new Map<string, Set<string>>();
  /** What the person is changing right now. Others' changes to it wait for them to let go. */
  private readonly held = new Set<string>();
  private readonly edited = new Set<string>();
  /** A text was opened for editing, and nothing has been done to it yet. */
  private reading = false;
  private wasTyping = false;
  private pulling: number | undefined;
  private pushing: number | undefined;

  /** Starts noting changes at once, since the canvas takes a moment to load. */
  constructor(doc: Y.Doc) {
    this.doc = doc;
    this.stored = storedElements(doc);
    this.stored.observeDeep(this.onStoredChange);
    storedSettings(doc).observe(this.pullSoon);
  }

  /** Call when the canvas has loaded the scene that was stored at construction. */
  attach(canvas: ExcalidrawImperativeAPI) {
    this.canvas = canvas;
    this.background = canvas.getAppState().viewBackgroundColor;
    this.remember(canvas);
    this.pullSoon();
  }

  close() {
    if (this.pushing) this.push();
    clearTimeout(this.pulling);
    this.canvas = undefined;
    this.stored.unobserveDeep(this.onStoredChange);
    storedSettings(this.doc).unobserve(this.pullSoon);
  }

  onCanvasChange() {
    if (this.canvas?.getAppState().cursorButton === "down" && !this.wasTyping) {
      this.pushing ??= window.setTimeout(() => this.push(), GESTURE_MS);
      return;
    }
    this.push();
    if (this.held.size && !this.inGesture()) {
      this.held.clear();
      this.pullSoon();
    }
  }

  private inGesture(): boolean {
    const state = this.canvas?.getAppState();
    return Boolean(
      state?.cursorButton === "down" || state?.editingTextElement || state?.multiElement,
    );
  }

  // From the canvas to the document.

  private push() {
    clearTimeout(this.pushing);
    this.pushing = undefined;
    const state = this.canvas?.getAppState();
    if (!this.canvas || !state || state.viewModeEnabled) return;
    const elements = this.canvas.getSceneElementsIncludingDeleted();
    if (this.isOnlyReading(this.canvas, elements)) return;
    this.doc.transact(() => {
      let reordered = false;
      for (const element of elements) {
        const before = this.shown.get(element.id);
        if (before?.nonce === element.versionNonce) continue;
        if (this.inGesture()) this.held.add(element.id);
        this.write(element, before?.fields);
        reordered ||= before?.fields.index !== element.index;
      }
      if (reordered) this.writeOrder(elements);
      this.writeDiscarded(elements);
      if (state.viewBackgroundColor !== this.background) {
        this.background = state.viewBackgroundColor;
        storedSettings(this.doc).set("viewBackgroundColor", this.background);
      }
    }, this);
  }

  /** Opening a text, to copy from it say, makes Excalidraw measure it again. That is no edit. */
  private isOnlyReading(canvas: ExcalidrawImperativeAPI, elements: readonly ExcalidrawElement[]) {
    const typing = canvas.getAppState().editingTextElement !== null;
    this.reading ||= typing && !this.wasTyping;
    this.wasTyping = typing;
    this.reading &&= elements.every((element) => {
      const before = this.shown.get(element.id);
      if (!before || before.nonce === element.versionNonce) return Boolean(before);
      return differences(before.fields, toFields(element)).every((key) => MEASURED.includes(key));
    });
    if (!this.reading) return false;
    if (!typing) {
      this.reading = false;
      for (const { id, versionNonce } of elements) {
        if (this.shown.get(id)?.nonce !== versionNonce) this.note(id, MEASURED);
      }
      this.remember(canvas);
      this.pullSoon();
    }
    return true;
  }

  private write(element: ExcalidrawElement, before: Fields = {}) {
    const fields = toFields(element);
    const stored = this.stored.get(element.id);
    // A click with a drawing tool leaves nothing behind, in the file or on the canvas.
    if (!stored && isInvisiblySmallElement(element)) return;
    this.shown.set(element.id, { nonce: element.versionNonce, fields });
    this.edited.add(element.id);
    if (!stored) {
      if (!element.isDeleted) this.stored.set(element.id, new Y.Map(Object.entries(fields)));
      return;
    }
    const changed = differences(before, fields);
    if (changed.length && SUPERSEDED.some((key) => stored.has(key))) {
      changed.push(...SUPERSEDED, ...Object.keys(fields).filter((key) => !stored.has(key)));
    }
    store(stored, fields, changed);
  }

  /** Two people can give out one index. The canvas has renumbered those, so its order is stored. */
  private writeOrder(elements: readonly ExcalidrawElement[]) {
    for (const { id, index } of elements) {
      const stored = this.stored.get(id);
      if (stored && stored.get("index") !== index && !this.pending.get(id)?.has("index")) {
        stored.set("index", index);
      }
    }
  }

  /** Excalidraw drops a new shape that ends up with no size, instead of deleting it. */
  private writeDiscarded(elements: readonly ExcalidrawElement[]) {
    if (!this.held.size) return;
    const present = new Set(elements.map(({ id }) => id));
    for (const id of this.held) {
      if (!present.has(id) && this.shown.delete(id)) this.stored.get(id)?.set("isDeleted", true);
    }
  }

  // From the document to the canvas.

  private readonly onStoredChange = (events: Y.YEvent<Y.Map<unknown>>[], change: Y.Transaction) => {
    if (change.origin === this) return;
    for (const { path, keys } of events) {
      if (path.length) this.note(String(path[0]), keys.keys());
      else {
        for (const id of keys.keys()) {
          this.note(id, Object.keys(this.shown.get(id)?.fields ?? {}));
          this.note(id, this.stored.get(id)?.keys() ?? []);
        }
      }
    }
    this.pullSoon();
  };

  private note(id: string, keys: Iterable<string>) {
    this.pending.set(id, new Set([...(this.pending.get(id) ?? []), ...keys]));
  }

  private readonly pullSoon = () => {
    this.pulling ??= window.setTimeout(() => this.pull(), FRAME_MS);
  };

  private pull() {
    this.pulling = undefined;
    const canvas = this.canvas;
    if (!canvas) return;
    this.push();
    const background = storedSettings(this.doc).get("viewBackgroundColor") ?? this.background;
    if (background !== canvas.getAppState().viewBackgroundColor) {
      this.background = background;
      // At once, or the next push would take the old colour for the person's choice.
      flushSync(() =>
        canvas.updateScene({
          appState: { viewBackgroundColor: background },
          captureUpdate: CaptureUpdateAction.NEVER,
        }),
      );
    }

    const ready = [...this.pending].filter(([id]) => !this.held.has(id));
    if (!ready.length) return;
    const elements = new Map<string, ExcalidrawElement>(
      canvas.getSceneElementsIncludingDeleted().map((element) => [element.id, element]),
    );
    const before = new Map(elements);
    for (const [id, keys] of ready) {
      this.pending.delete(id);
      const element = this.read(id, keys, elements.get(id));
      if (element) elements.set(id, element);
    }
    canvas.updateScene({
      elements: inPaintOrder(this.doc, [...elements.values()]),
      captureUpdate: CaptureUpdateAction.NEVER,
    });
    this.remember(canvas);
    const { viewModeEnabled, collaborators } = canvas.getAppState();
    if (viewModeEnabled) return;
    const selectedByOthers = new Set(
      [...collaborators.values()].flatMap((peer) => Object.keys(peer.selectedElementIds ?? {})),
    );
    this.repair({
      before,
      now: elements,
      changed: ready.map(([id]) => id),
      edited: this.edited,
      selectedByOthers,
    });
  }

  private read(id: string, keys: Set<string>, old: ExcalidrawElement | undefined) {
    const stored = this.stored.get(id);
    const fields = { ...(this.shown.get(id)?.fields ?? stored?.toJSON()) };
    for (const key of [...keys, "isDeleted"]) fields[key] = stored?.get(key);
    const [restored] = stored ? restoreElements([fromFields(id, fields)], null) : [];
    // The undo history may still speak of an element that is gone, so it stays as a deleted one.
    const element = restored ?? (old && { ...old, isDeleted: true });
    return (
      element && { ...element, version: (old?.version ?? 0) + 1, versionNonce: uint32() >>> 1 }
    );
  }

  /** The repairs reach the canvas as others' changes do, so that there is nothing to undo. */
  private repair(change: RemoteChange) {
    this.doc.transact(() => {
      for (const element of repaired(change)) {
        const [stored, shown] = [this.stored.get(element.id), this.shown.get(element.id)];
        if (!stored || !shown || this.held.has(element.id)) continue;
        const fields = toFields(element);
        store(stored, fields, differences(shown.fields, fields));
        // Once for each edit, or two browsers that measure differently would never be done.
        this.edited.delete(element.id);
      }
    });
  }

  private remember(canvas: ExcalidrawImperativeAPI) {
    for (const element of canvas.getSceneElementsIncludingDeleted()) {
      const { id, versionNonce: nonce } = element;
      const isBeingDrawn = !this.stored.has(id) && !element.isDeleted;
      if (isBeingDrawn || this.shown.get(id)?.nonce === nonce) continue;
      this.shown.set(id, { nonce, fields: toFields(element) });
    }
  }
}
