import type { DragEvent, ReactNode } from "react";
import type { Entry } from "../api/types.ts";
import { offerToRead, PhotoDialog } from "../photo/PhotoDialog.tsx";
import { isPhoto, isPicture } from "../photo/pictures.ts";
import { showDialog } from "../ui/dialog.tsx";
import { ImportDialog } from "./ImportDialog.tsx";

const passedOn = new WeakSet<Event>();

interface DropZoneProps {
  className: string;
  into?: Entry;
  disabled: boolean;
  children: ReactNode;
}

/** Offers to import a dropped drawing. Excalidraw would put it in place of the scene, unasked. */
export function DropZone({ className, into, disabled, children }: DropZoneProps) {
  const onDrop = async (event: DragEvent) => {
    const { target, clientX, clientY } = event;
    const [file] = event.dataTransfer.files;
    if (!file || file.name.endsWith(".excalidrawlib") || passedOn.has(event.nativeEvent)) return;
    event.preventDefault();
    event.stopPropagation();
    if (disabled) return;
    if (await isPhoto(file)) {
      if (!into) return showDialog(<PhotoDialog file={file} />);
      offerToRead(file);
    } else if (!(into && (await isPicture(file)))) {
      return showDialog(<ImportDialog into={into} file={file} />);
    }

    // Telling took a moment, so the canvas gets its picture in a drop of its own.
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(file);
    const again = new window.DragEvent("drop", { bubbles: true, clientX, clientY, dataTransfer });
    passedOn.add(again);
    target.dispatchEvent(again);
  };
  return (
    <div
      className={className}
      onDragOverCapture={(event) => event.preventDefault()}
      onDropCapture={onDrop}
    >
      {children}
    </div>
  );
}
