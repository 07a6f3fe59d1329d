/** Gives the shapes, arrows and words that are drawn on a generated scene the look of that scene. */

import { mutateElement } from "@excalidraw/excalidraw";
import type { ExcalidrawElement } from "@excalidraw/excalidraw/element/types";
import type { AppState, ExcalidrawImperativeAPI } from "@excalidraw/excalidraw/types";
import { tagOf } from "../canvas/items.ts";

type Elements = readonly ExcalidrawElement[];
type Pen = Partial<AppState>;

/** Runs until the returned function is called. What the person picks in the panel stays picked. */
export function matchStyle(canvas: ExcalidrawImperativeAPI): () => void {
  const elements = canvas.getSceneElements();
  const withRole = (role: string) => elements.filter((each) => tagOf(each).role === role);
  // A shape that Excalidraw lacks has an unseen outline, and its colours on a part.
  const isPainted = (each: ExcalidrawElement) => each.backgroundColor !== "transparent";
  const plain = withRole("node").filter(isPainted);
  const shape = typical(plain.length ? plain : withRole("part").filter(isPainted));
  const [label, edge] = [typical(withRole("node-text")), typical(withRole("edge"))];
  if (!shape || label?.type !== "text") return () => {};
  const corner = plain.find(({ type, roundness }) => type === "rectangle" && roundness)?.roundness;

  const shared: Pen = {
    currentItemFillStyle: shape.fillStyle,
    currentItemRoughness: shape.roughness,
    currentItemStrokeWidth: shape.strokeWidth,
    currentItemFontFamily: label.fontFamily,
    currentItemFontSize: label.fontSize,
    currentItemArrowType: edge && "elbowed" in edge && !edge.elbowed ? "round" : "elbow",
    currentItemEndArrowhead: (edge?.type === "arrow" && edge.endArrowhead) || "triangle",
  };
  // Excalidraw has one colour for outlines, arrows and words alike, so it changes with the tool.
  const colours = (stroke: string, fill = "transparent"): Pen => ({
    currentItemStrokeColor: stroke,
    currentItemBackgroundColor: fill,
  });
  const penFor = (tool: string) => {
    if (["rectangle", "diamond", "ellipse"].includes(tool))
      return colours(shape.strokeColor, shape.backgroundColor);
    return colours(["arrow", "line"].includes(tool) && edge ? edge.strokeColor : label.strokeColor);
  };

  let tool = canvas.getAppState().activeTool.type;
  let given: Pen = penFor(tool);
  canvas.updateScene({ appState: { ...shared, ...given } as AppState });
  return canvas.onChange((_elements, state) => {
    const { newElement, activeTool } = state;
    if (corner && newElement?.type === "rectangle" && newElement.roundness?.value === undefined) {
      if (newElement.roundness) mutateElement(newElement, { roundness: corner }, false);
    }
    if (activeTool.type === tool) return;
    tool = activeTool.type;
    const untouched = Object.entries(penFor(tool)).filter(
      ([key]) => state[key as keyof Pen] === given[key as keyof Pen],
    );
    given = Object.fromEntries(untouched);
    if (untouched.length) canvas.updateScene({ appState: given as AppState });
  });
}

/** The first of the elements whose colours most of them have. */
function typical(elements: Elements): ExcalidrawElement | undefined {
  const counts = new Map<string, number>();
  const coloursOf = (each: ExcalidrawElement) => each.strokeColor + each.backgroundColor;
  for (const key of elements.map(coloursOf)) counts.set(key, (counts.get(key) ?? 0) + 1);
  const most = Math.max(...counts.values());
  return elements.find((each) => counts.get(coloursOf(each)) === most);
}
