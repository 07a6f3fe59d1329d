import type { DragEvent, ReactNode } from "react";
import type { Entry } from "../api/types.ts";
import { offerPhotoImport, PhotoDialog } from "../photo/PhotoDialog.tsx";
import { isPhoto, isPicture } from "../photo/pictures.ts";
import { showDialog } from "../ui/dialog.tsx";
import { ImportDialog } from "./ImportDialog.tsx";

const forwardedDrops = new WeakSet<Event>();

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
    if (!file || file.name.endsWith(".excalidrawlib") || forwardedDrops.has(event.nativeEvent))
      return;
    event.preventDefault();
    event.stopPropagation();
    if (disabled) return;
    if (await isPhoto(file)) {
      if (!into) return showDialog(<PhotoDialog file={file} />);
      offerPhotoImport(file);
    } else if (!(into && (await isPicture(file)))) {
      return showDialog(<ImportDialog into={into} file={file} />);
    }

    // Reading the file took a moment, so the canvas gets the picture in a new drop event.
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(file);
    const again = new window.DragEvent("drop", { bubbles: true, clientX, clientY, dataTransfer });
    forwardedDrops.add(again);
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
