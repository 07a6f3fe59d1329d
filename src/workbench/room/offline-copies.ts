/** Stores offline copies in IndexedDB. Each is a room's whole document, with edits that are unsent. */

import type { BinaryFiles } from "@excalidraw/excalidraw/types";
import type { Session } from "../api/types.ts";

export interface OfflineCopy {
  /** Each write takes a new id, so that a tab deletes only copies whose edits it holds. */
  id: string;
  project: Pick<Session["project"], "id" | "folder">;
  author: { id: string; name: string };
  /** The room's name, which stays the same when the drawing is renamed. */
  room: string;
  drawing: string;
  update: Uint8Array;
  files: BinaryFiles;
  /** The ids of the elements that were edited. */
  edited: string[];
}

const STORE = "copies";

function openDatabase(): Promise<IDBDatabase> {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("linework");
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE, { keyPath: "id" });
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = () => reject(opening.error);
  });
}

/** Runs `work` in a transaction, and resolves once that is committed. */
async function transact<Result>(work: (store: IDBObjectStore) => Result): Promise<Result> {
  const database = await openDatabase();
  return new Promise((resolve, reject) => {
    const transaction = database.transaction(STORE, "readwrite");
    const result = work(transaction.objectStore(STORE));
    transaction.oncomplete = () => resolve(result);
    transaction.onabort = () => reject(transaction.error);
    database.close();
  });
}

/** This project's copies, whoever made them. Other projects may have used the same port. */
export async function offlineCopiesOf({ project }: Session): Promise<OfflineCopy[]> {
  // A browser that refuses storage holds no copies.
  const reading = await transact((store) => store.getAll()).catch(() => null);
  const copies: OfflineCopy[] = reading?.result ?? [];
  return copies.filter(
    ({ project: { id, folder } }) => id === project.id || folder === project.folder,
  );
}

/** Deletes the copies with these ids and, in the same step, stores their replacement if any. */
export const replaceOfflineCopies = (ids: string[], replacement?: OfflineCopy) =>
  transact((store) => {
    if (replacement) store.put(replacement);
    for (const id of ids) store.delete(id);
  });
