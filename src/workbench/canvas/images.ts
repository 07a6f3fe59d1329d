/** Images travel over HTTP. The room holds only their hashes, which keeps its frames small. */

import type { BinaryFileData, ExcalidrawImperativeAPI } from "@excalidraw/excalidraw/types";
import { failedWith, request } from "../api/client.ts";
import { showError } from "../api/queries.ts";
import type { Room } from "../room/room.ts";

const RETRY_MS = 2000;
/** Failures that are no fault of the image. An ended login ends the room, which rescues it. */
const TEMPORARY = ["unreachable", "disk_error", "unauthorized"];

type StoredFile = Pick<BinaryFileData, "mimeType" | "created"> & { blob: string };

const storedFiles = (room: Room) => room.doc.getMap<StoredFile>("files");

/** Uploads an image and enters it in the room, unless the room has it. */
export function uploadImage(room: Room, { id, mimeType, created, dataURL }: BinaryFileData) {
  const upload = async () => {
    const response = await requestWithRetry(room, "/api/blobs", { method: "POST", body: dataURL });
    storedFiles(room).set(id, { mimeType, created, blob: (await response.json()).blob });
  };
  if (!storedFiles(room).has(id)) room.trackUpload(upload()).catch(showError);
}

/** Exchanges images between the canvas and the room, until the returned function is called. */
export function shareImages(room: Room, canvas: ExcalidrawImperativeAPI): () => void {
  const stored = storedFiles(room);
  const fetched = new Set<string>();

  const receive = () => {
    for (const [id, { blob, ...file }] of stored) {
      if (fetched.has(id) || id in canvas.getFiles()) continue;
      fetched.add(id);
      requestWithRetry(room, `/api/blobs/${encodeURIComponent(blob)}`)
        .then((response) => response.text())
        .then((dataURL) => canvas.addFiles([{ ...file, id, dataURL } as BinaryFileData]))
        .catch(showError);
    }
  };

  const stop = canvas.onChange((_elements, _state, files) => {
    for (const [id, file] of Object.entries(files)) {
      if (id in room.files) continue;
      room.files[id] = file;
      uploadImage(room, file);
    }
  });
  canvas.addFiles(Object.values(room.files));
  stored.observe(receive);
  receive();
  return () => {
    stop();
    stored.unobserve(receive);
  };
}

async function requestWithRetry(room: Room, path: string, init?: RequestInit): Promise<Response> {
  for (;;) {
    try {
      return await request(path, init);
    } catch (error) {
      if (!TEMPORARY.some((code) => failedWith(error, code)) || room.doc.isDestroyed) throw error;
      if (failedWith(error, "disk_error")) showError(error as Error);
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}
