/** Repairs labels and arrows after an offline copy has merged with others' edits, with no canvas open. */

import { restoreElements } from "@excalidraw/excalidraw";
import * as Y from "yjs";
import { differences, store, storedElements, storedScene, toFields } from "../room/fields.ts";
import type { OfflineCopy } from "../room/offline-copies.ts";
import { repaired } from "./repair.ts";

const elementsOf = (doc: Y.Doc) =>
  new Map(restoreElements(storedScene(doc).elements, null).map((each) => [each.id, each]));

export function repairAfterMerge(doc: Y.Doc, copy: OfflineCopy) {
  const copyDoc = new Y.Doc();
  Y.applyUpdate(copyDoc, copy.update);
  const [before, now] = [elementsOf(copyDoc), elementsOf(doc)];
  const fieldsOf = (id: string, among = now) => {
    const element = among.get(id);
    return element ? toFields(element) : {};
  };
  const changed = [...now.keys()].filter(
    (id) => differences(fieldsOf(id, before), fieldsOf(id)).length,
  );
  // Excalidraw can route an elbow arrow only on a canvas.
  const elbows = [...now.values()].filter((each) => "elbowed" in each && each.elbowed);
  const selectedByOthers = new Set(elbows.map(({ id }) => id));
  doc.transact(() => {
    for (const element of repaired({
      before,
      now,
      changed,
      edited: new Set(copy.edited),
      selectedByOthers,
    })) {
      const [stored, fields] = [storedElements(doc).get(element.id), toFields(element)];
      if (stored) store(stored, fields, differences(fieldsOf(element.id), fields));
    }
  });
}
