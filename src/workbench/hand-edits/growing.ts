/**
 * Makes a generated node grow with its label.
 *
 * Excalidraw only makes a label's own rectangle taller. A hexagon or a cylinder is drawn by other
 * elements, which it knows nothing of, and has less room for words than that rectangle has.
 */

import { mutateElement, restoreElements } from "@excalidraw/excalidraw";
import type {
  ExcalidrawElement,
  ExcalidrawTextElement,
} from "@excalidraw/excalidraw/element/types";
import type { ExcalidrawImperativeAPI } from "@excalidraw/excalidraw/types";
import { pointsOf, tagOf } from "../canvas/items.ts";
import { type Box, movedWithShape } from "../canvas/repair.ts";
import { centreOf, holds, stretched, stretchedPoints } from "./stretching.ts";

/** As in a generated picture, a label wraps at about this many times its font's size. */
const WRAP_EMS = 12;
const PADDING = 8;
const [GROUP_PADDING, GROUP_HEADER] = [16, 40];
/** What Excalidraw leaves on each side of a label in a rectangle. */
const OWN_PADDING = 5;

/** Copies of a node's elements, from before the change. */
interface Node {
  outline: ExcalidrawElement;
  texts: ExcalidrawTextElement[];
  parts: ExcalidrawElement[];
}

/** Runs until the returned function is called. */
export function growWithLabels(canvas: ExcalidrawImperativeAPI): () => void {
  let node: Node | undefined;
  const live = <Element extends ExcalidrawElement>(old: Element) =>
    (canvas.getSceneElements().find(({ id }) => id === old.id) ?? old) as Element;

  const drawParts = ({ outline, parts }: Node, box: Box) => {
    for (const part of parts) mutateElement(live(part), stretched(part, outline, box) as never);
  };

  const moveArrows = (shape: ExcalidrawElement, box: Box) => {
    const bound = new Set(shape.boundElements?.map(({ id }) => id));
    for (const arrow of before) if (bound.has(arrow.id)) follow(arrow, live(arrow), shape, box);
  };
  const growGroups = (member: ExcalidrawElement, box: Box) => {
    const group = before.find((each) => each.id === `group:${tagOf(member).parent}`);
    const grown = group && enclosing(group, member, box);
    if (!group || !grown) return;
    mutateElement(live(group), grown);
    for (const own of before) {
      const { id, role } = tagOf(own);
      if (id === tagOf(group).id && role !== "group")
        mutateElement(live(own), stretched(own, group, grown) as never);
    }
    moveArrows(group, grown);
    growGroups(group, grown);
  };

  // Opening a label already moves it, so its node is read from copies that are made before that.
  let before: ExcalidrawElement[] = [];
  const copyScene = (event: Event) => {
    if (node || (event instanceof KeyboardEvent && event.key !== "Enter")) return;
    before = canvas.getSceneElements().map((each) => ({ ...each }));
  };

  let height = 0;
  const stop = canvas.onChange((_elements, { editingTextElement }) => {
    if (!editingTextElement) {
      node = undefined;
      return;
    }
    if (!node?.texts.some(({ id }) => id === editingTextElement.id)) {
      node = nodeOf(editingTextElement, before);
      height = node?.outline.height ?? 0;
    }
    // While the label is typed, the shape follows the rectangle that Excalidraw makes taller.
    const box = node && live(node.outline);
    if (!node || !box || box.height === height) return;
    height = box.height;
    drawParts(node, box);
  });

  // It comes just before Excalidraw records the edit, so one Undo takes back words and size.
  const onSubmit = () => {
    if (!node) return;
    const { outline } = node;
    const typed = node.texts.map(live);
    if (node.texts.every((old, at) => old.originalText === typed[at]?.originalText)) return;
    const texts = typed.map((text) => (text.containerId ? wrapped(text, outline) : text));
    const { box, stack } = fitted(node, texts);
    mutateElement(live(outline), box);
    drawParts(node, box);
    let y = stack.y;
    for (const { text, width, height, ...rest } of texts) {
      const x = stack.x + (stack.width - width) / 2;
      mutateElement(live(rest as ExcalidrawTextElement), { text, x, y, width, height });
      y += height;
    }
    moveArrows(outline, box);
    growGroups(outline, box);
    node = undefined;
  };
  const listening = new AbortController();
  const options = { capture: true, signal: listening.signal };
  window.addEventListener("textsubmit", onSubmit, options);
  for (const type of ["pointerdown", "keydown"]) window.addEventListener(type, copyScene, options);
  return () => {
    stop();
    listening.abort();
  };
}

/** The node that a text belongs to, if its texts stand one under another in its middle. */
function nodeOf(text: ExcalidrawElement, all: readonly ExcalidrawElement[]): Node | undefined {
  const [whole] = text.groupIds;
  if (!whole || tagOf(text).role !== "node-text") return;
  const own = all.filter((each) => !each.isDeleted && each.groupIds[0] === whole);
  const outline = own.find((each) => tagOf(each).role === "node");
  const texts = own.filter(
    (each): each is ExcalidrawTextElement =>
      each.type === "text" && tagOf(each).role === "node-text",
  );
  const isCentred = texts.every(
    ({ textAlign, verticalAlign, containerId }) =>
      textAlign === "center" && (!containerId || verticalAlign === "middle"),
  );
  if (outline?.type !== "rectangle" || outline.angle || !isCentred) return;
  return {
    outline,
    texts: texts.sort((a, b) => Number(!a.containerId) - Number(!b.containerId) || a.y - b.y),
    parts: own.filter((each) => tagOf(each).role === "part"),
  };
}

/** Excalidraw has wrapped it to the old width, and may have split its words. */
function wrapped(text: ExcalidrawTextElement, outline: ExcalidrawElement): ExcalidrawTextElement {
  const measure = (words: string, width: number) => {
    const box = { ...outline, width: width + 2 * OWN_PADDING };
    const draft = { ...text, text: words, originalText: words };
    const options = { repairBindings: true, refreshDimensions: true };
    return restoreElements([draft, box], null, options)[0] as ExcalidrawTextElement;
  };
  const words = text.originalText
    .split(/\s+/)
    .filter((word) => /^[\p{sc=Latin}\P{L}]+$/u.test(word));
  const widestWord = words.length ? measure(words.join("\n"), 1e6).width + 1 : 0;
  const room = Math.max(WRAP_EMS * text.fontSize, outline.width - 6 * PADDING, widestWord);
  const { text: lines, width, height } = measure(text.originalText, room);
  return { ...text, text: lines, width, height };
}

function stackOf(texts: ExcalidrawTextElement[]) {
  return {
    width: Math.max(...texts.map(({ width }) => width)),
    height: texts.reduce((sum, { height }) => sum + height, 0),
  };
}

/** The outline's new box, about the same centre and never smaller, and the texts' place in it. */
function fitted({ outline, parts, texts: oldTexts }: Node, texts: ExcalidrawTextElement[]) {
  const [old, size] = [stackOf(oldTexts), stackOf(texts)];
  const [centreX, centreY] = centreOf(outline);
  // Beside an icon or under a lid, the words are off centre.
  const top = Math.min(...oldTexts.map(({ y }) => y));
  const across = centreOf(oldTexts[0] ?? outline)[0] - centreX;
  const down = top + old.height / 2 - centreY;
  const stack = {
    ...size,
    x: centreX + across - size.width / 2,
    y: centreY + down - size.height / 2,
  };
  const margin = (room: number, least: number) => Math.min(Math.max(room, least), least + 24);
  const around = (width: number, height: number): Box => ({
    x: centreX - width / 2,
    y: centreY - height / 2,
    width,
    height,
  });
  const spareWidth = margin(outline.width - old.width, 2 * (PADDING + Math.abs(across)));
  const spareHeight = margin(outline.height - old.height, 2 * (PADDING + Math.abs(down)));
  let box = around(
    Math.max(outline.width, Math.ceil(size.width + spareWidth)),
    Math.max(outline.height, Math.ceil(size.height + spareHeight)),
  );
  const body = parts.find((part) => part.type === "line" && part.width > 0.8 * outline.width);
  for (let tries = 0; body?.type === "line" && tries < 30; tries++) {
    if (holds(stretchedPoints(pointsOf(body), outline, box), stack, PADDING / 2)) break;
    box = around(Math.ceil(box.width * 1.04), Math.ceil(box.height * 1.02));
  }
  return { box, stack };
}

/** A group's box, with as much room around a member that has grown as it had, or as it needs. */
function enclosing(group: Box, old: Box, grown: Box): Box | undefined {
  const along = (start: "x" | "y", size: "width" | "height", most: number) => {
    const [from, to] = [group[start], group[start] + group[size]];
    const [lead, trail] = [old[start] - from, to - old[start] - old[size]];
    const low = Math.min(from, grown[start] - Math.min(lead, most));
    const high = Math.max(to, grown[start] + grown[size] + Math.min(trail, GROUP_PADDING));
    return lead < 0 || trail < 0 ? undefined : ([low, high - low] as const);
  };
  // There is none if the member has been dragged out of the group.
  const [across, down] = [along("x", "width", GROUP_PADDING), along("y", "height", GROUP_HEADER)];
  return across && down && { x: across[0], y: down[0], width: across[1], height: down[1] };
}

/** Each end that was on the node keeps its place on the node's side. */
function follow(
  old: ExcalidrawElement,
  arrow: ExcalidrawElement,
  from: ExcalidrawElement,
  to: Box,
) {
  if (old.type !== "arrow" || arrow.type !== "arrow") return;
  let points = pointsOf(arrow);
  for (const [end, binding] of [old.startBinding, old.endBinding].entries()) {
    const point = pointsOf(old).at(-end);
    if (point && binding?.elementId === from.id)
      points = points.with(-end, movedWithShape(point, from, to));
  }
  const [x, y] = points[0] ?? [arrow.x, arrow.y];
  const relative = points.map(([across, down]) => [across - x, down - y]);
  mutateElement(arrow, { x, y, points: relative } as never);
}
