/**
 * Converts an element to and from the map of fields that a room holds. Each field merges separately.
 * The server's `records.py` does the same, and explains how keys are grouped into fields.
 */

import type { ExcalidrawElement } from "@excalidraw/excalidraw/element/types";
import { equalityDeep } from "lib0/function";
import type * as Y from "yjs";
import KEYS from "../../linework/workspace/sync/geometry.json";
import type { Scene } from "../api/types.ts";

export type Fields = Record<string, unknown>;

const GEOMETRY = new Set(Object.values(KEYS).flat());
const SIZE = new Set(KEYS.size);
/** Each canvas counts versions for itself. The other names are taken by fields. */
const NOT_SHARED = new Set([
  ...["id", "version", "versionNonce", "updated"],
  ...["boundElements", "geometry", "size"],
]);
const BOUND = "bound:";

export const storedElements = (doc: Y.Doc) => doc.getMap<Y.Map<unknown>>("elements");
export const storedSettings = (doc: Y.Doc) => doc.getMap<string>("settings");

/** A copy, since Excalidraw changes its elements in place. */
export function toFields(element: ExcalidrawElement): Fields {
  const geometry: Fields = {};
  const size: Fields = {};
  const isLine = "points" in element;
  const fields: Fields = isLine ? { geometry } : { geometry, size };
  for (const [key, value] of Object.entries(JSON.parse(JSON.stringify(element)))) {
    if (SIZE.has(key) && !isLine) size[key] = value;
    else if (GEOMETRY.has(key)) geometry[key] = value;
    else if (!NOT_SHARED.has(key)) fields[key] = value;
  }
  for (const { id, type } of element.boundElements ?? []) fields[BOUND + id] = type;
  // Whether an image has loaded differs between canvases, and is not shared.
  if (element.type === "image") fields.status = "saved";
  return fields;
}

/** The element as a file has it, which may be old or incomplete. */
export function fromFields(id: string, fields: Fields): ExcalidrawElement {
  const { geometry, size, ...rest } = structuredClone(fields);
  const entries = Object.entries(rest).filter(([, value]) => value !== undefined);
  const boundElements = entries
    .filter(([key]) => key.startsWith(BOUND))
    .map(([key, type]) => ({ id: key.slice(BOUND.length), type }));
  const plain = Object.fromEntries(entries.filter(([key]) => !key.startsWith(BOUND)));
  const element = { ...plain, ...(geometry as Fields), ...(size as Fields), id, boundElements };
  return element as unknown as ExcalidrawElement;
}

export const differences = (before: Fields, after: Fields) =>
  [...new Set([...Object.keys(before), ...Object.keys(after)])].filter(
    (key) => !equalityDeep(before[key], after[key]),
  );

/** Gives a stored element these fields' values for `keys`, and takes away those that they lack. */
export function store(stored: Y.Map<unknown>, fields: Fields, keys: string[]) {
  for (const key of keys) {
    if (key in fields) stored.set(key, fields[key]);
    else stored.delete(key);
  }
}

/** Everyone paints in the order of index, then id. */
export function inPaintOrder<Item extends { id: string }>(doc: Y.Doc, items: Item[]): Item[] {
  const stored = storedElements(doc);
  // A space sorts before every character of an index. "~" puts what is not yet stored on top.
  const keyed = items.map((item) => ({
    item,
    key: `${stored.get(item.id)?.get("index") ?? "~"} ${item.id}`,
  }));
  return keyed.sort((a, b) => (a.key < b.key ? -1 : 1)).map(({ item }) => item);
}

export function storedScene(doc: Y.Doc): Scene {
  const elements = [...storedElements(doc)].map(([id, fields]) => fromFields(id, fields.toJSON()));
  const viewBackgroundColor = storedSettings(doc).get("viewBackgroundColor") ?? "#ffffff";
  return { elements: inPaintOrder(doc, elements), appState: { viewBackgroundColor } };
}
