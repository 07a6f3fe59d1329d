import type { ExcalidrawElement } from "@excalidraw/excalidraw/element/types";

/** The centred labels of these elements that lie off their box's centre, and where they belong. */
export function* strayLabels(elements: Map<string, ExcalidrawElement>, ids: Set<string>) {
  for (const id of ids) {
    const labelId = elements.get(id)?.boundElements?.find(({ type }) => type === "text")?.id;
    const label = elements.get(labelId ?? id);
    if (label?.type !== "text" || label.isDeleted) continue;
    if (label.textAlign !== "center" || label.verticalAlign !== "middle") continue;
    const box = elements.get(label.containerId ?? "");
    // An arrow's label is drawn on the arrow, wherever it is stored.
    if (!box || box.type === "arrow") continue;
    const x = box.x + (box.width - label.width) / 2;
    const y = box.y + (box.height - label.height) / 2;
    if (Math.hypot(x - label.x, y - label.y) > 2) yield { label, x, y };
  }
}
