/** The canvas of a drawing that people edit together. */

import { useHandleLibrary } from "@excalidraw/excalidraw";
import type { ExcalidrawImperativeAPI } from "@excalidraw/excalidraw/types";
import { type ReactNode, useState } from "react";
import { useStore } from "../app/store.ts";
import { carryMembers } from "../hand-edits/carrying.ts";
import { growWithLabels } from "../hand-edits/growing.ts";
import { matchStyle } from "../hand-edits/matching.ts";
import { storedScene } from "../room/fields.ts";
import type { Room } from "../room/room.ts";
import { SceneBinding } from "./binding.ts";
import { Canvas } from "./Canvas.tsx";
import { shareImages } from "./images.ts";
import { t } from "./messages.ts";
import { drawMermaid } from "./paste.ts";
import { pointerPublisher, showPeers } from "./pointers.ts";
import type { Stage } from "./stage.ts";
import { keepViewportOnResize } from "./viewport.ts";

const SHAPES_KEY = "linework.shapes";
const SHAPES = {
  load: () => JSON.parse(localStorage.getItem(SHAPES_KEY) ?? "null"),
  save: (library: object) => localStorage.setItem(SHAPES_KEY, JSON.stringify(library)),
};

interface SharedCanvasProps {
  room: Room;
  stage: Stage;
  readOnly: boolean;
  children?: ReactNode;
}

export function SharedCanvas({ room, stage, readOnly, children }: SharedCanvasProps) {
  const [{ binding, initialData, onPointerUpdate }] = useState(() => ({
    binding: new SceneBinding(room.doc),
    initialData: storedScene(room.doc),
    onPointerUpdate: pointerPublisher(room.awareness),
  }));

  const [excalidrawAPI, setCanvas] = useState<ExcalidrawImperativeAPI | null>(null);
  useHandleLibrary({ excalidrawAPI, adapter: SHAPES, validateLibraryUrl: () => false });

  const connect = (canvas: ExcalidrawImperativeAPI) => {
    setCanvas(canvas);
    binding.attach(canvas);
    const stops = [
      canvas.onChange(() => binding.onCanvasChange()),
      shareImages(room, canvas),
      showPeers(room.awareness, canvas),
      publishSelection(room, canvas),
      keepViewportOnResize(canvas),
      carryMembers(canvas),
      growWithLabels(canvas),
      matchStyle(canvas),
    ];
    return () => {
      for (const stop of stops) stop();
      binding.close();
    };
  };

  return (
    <Canvas
      stage={stage}
      initialData={initialData}
      onLoad={connect}
      viewModeEnabled={readOnly}
      onPointerUpdate={onPointerUpdate}
      onPaste={drawMermaid}
      isCollaborating
      autoFocus
    >
      {!readOnly && <EmptyHint stage={stage} />}
      {children}
    </Canvas>
  );
}

function EmptyHint({ stage }: { stage: Stage }) {
  const { elements } = useStore(stage.view);
  if (!stage.canvas || elements.length) return null;
  return (
    <p className="canvas-hint">
      {t.emptyCanvas}
      <br />
      {t.saved}
    </p>
  );
}

function publishSelection(room: Room, canvas: ExcalidrawImperativeAPI) {
  let published = "";
  return canvas.onChange((_elements, { selectedElementIds }) => {
    // Presence has a size limit.
    const selected = Object.keys(selectedElementIds).slice(0, 1000);
    if (String(selected) === published) return;
    published = String(selected);
    room.awareness.setLocalStateField("selected", selected);
  });
}
