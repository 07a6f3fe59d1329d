/** Repairs labels and arrows after a draft has merged with others' edits, with no canvas open. */

import { restoreElements } from "@excalidraw/excalidraw";
import * as Y from "yjs";
import type { Draft } from "../room/drafts.ts";
import { differences, store, storedElements, storedScene, toFields } from "../room/fields.ts";
import { mended } from "./mending.ts";

const elementsOf = (doc: Y.Doc) =>
  new Map(restoreElements(storedScene(doc).elements, null).map((each) => [each.id, each]));

export function mendAfterDraft(doc: Y.Doc, draft: Draft) {
  const draftDoc = new Y.Doc();
  Y.applyUpdate(draftDoc, draft.update);
  const [before, now] = [elementsOf(draftDoc), elementsOf(doc)];
  const fieldsOf = (id: string, among = now) => {
    const element = among.get(id);
    return element ? toFields(element) : {};
  };
  const changed = [...now.keys()].filter(
    (id) => differences(fieldsOf(id, before), fieldsOf(id)).length,
  );
  // Excalidraw can route an elbow arrow only on a canvas.
  const elbows = [...now.values()].filter((each) => "elbowed" in each && each.elbowed);
  const taken = new Set(elbows.map(({ id }) => id));
  doc.transact(() => {
    for (const element of mended({ before, now, changed, edited: new Set(draft.edited), taken })) {
      const [stored, fields] = [storedElements(doc).get(element.id), toFields(element)];
      if (stored) store(stored, fields, differences(fieldsOf(element.id), fields));
    }
  });
}
