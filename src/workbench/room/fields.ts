/**
 * An element as a room holds it: a map of fields, each of which merges on its own. Position and
 * shape only make sense together, so they are one field. Each binding is a field, so that two
 * people can attach arrows to one box at once.
 */

import type { ExcalidrawElement } from "@excalidraw/excalidraw/element/types";
import { equalityDeep } from "lib0/function";
import type * as Y from "yjs";
import type { Scene } from "../api/types.ts";

export type Fields = Record<string, unknown>;

const GEOMETRY = new Set([
  ...["x", "y", "width", "height", "angle", "points", "pressures", "lastCommittedPoint"],
  ...["fixedSegments", "startIsSpecial", "endIsSpecial", "scale", "crop"],
]);
/** Each canvas counts versions for itself. */
const PRIVATE = new Set(["id", "version", "versionNonce", "updated", "boundElements"]);
const BOUND = "bound:";

export const storedElements = (doc: Y.Doc) => doc.getMap<Y.Map<unknown>>("elements");
export const storedSettings = (doc: Y.Doc) => doc.getMap<string>("settings");

/** A copy, since Excalidraw changes its elements in place. */
export function toFields(element: ExcalidrawElement): Fields {
  const geometry: Fields = {};
  const fields: Fields = { geometry };
  for (const [key, value] of Object.entries(JSON.parse(JSON.stringify(element)))) {
    if (!PRIVATE.has(key)) (GEOMETRY.has(key) ? geometry : fields)[key] = value;
  }
  for (const { id, type } of element.boundElements ?? []) fields[BOUND + id] = type;
  // Whether an image has loaded is each canvas's own affair.
  if (element.type === "image") fields.status = "saved";
  return fields;
}

/** The element as a file has it, which may be old or incomplete. */
export function fromFields(id: string, fields: Fields): ExcalidrawElement {
  const { geometry, ...rest } = structuredClone(fields);
  const entries = Object.entries(rest).filter(([, value]) => value !== undefined);
  const boundElements = entries
    .filter(([key]) => key.startsWith(BOUND))
    .map(([key, type]) => ({ id: key.slice(BOUND.length), type }));
  const plain = Object.fromEntries(entries.filter(([key]) => !key.startsWith(BOUND)));
  return { ...plain, ...(geometry as Fields), id, boundElements } as unknown as ExcalidrawElement;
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
