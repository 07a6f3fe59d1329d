/**
 * Completion for DiagramIR: the keys and values that the JSON Schema has for the diagram's kind, and
 * the ids of its own nodes, their columns and its classes.
 * It goes by indentation and brackets, since text that is being typed seldom parses.
 */

import {
  type Completion,
  type CompletionContext,
  type CompletionResult,
  insertCompletionText,
  startCompletion,
} from "@codemirror/autocomplete";
import { alternatives, valuesOf } from "../api/schema.ts";
import type { JsonSchema } from "../api/types.ts";

const ITEM = "-";
const ARROW = / (?:->|<->|--) /;
const USUAL = ["label", "kind", "flow", "nodes", "edges", "title"];
const TAKES_IDS = ["from", "to", "target", "over", "activate", "deactivate"];

export function completeDiagram(
  context: CompletionContext,
  root: JsonSchema,
): CompletionResult | null {
  const word = context.matchBefore(/[\p{L}\p{N}_-]*/u);
  if (!word || word.text.startsWith("-") || (!word.text && !context.explicit)) return null;
  const { path, atKey, written } = placeAt(context.state.sliceDoc(0, word.from));
  const schemas = schemasAt(path, root, context.state.doc.toString());
  const key = path.findLast((step) => step !== ITEM) ?? "";

  const text = context.state.doc.toString();
  const table = atKey && key === "edges" && written.match(/([^\s]+)\.$/)?.[1];
  if (table) return fitting(word, columnsOf(table, text));

  const isEnd = atKey && key === "edges" && (!written || ARROW.test(written));
  const isMember = key === "nodes" && path.length > 2;
  // In the middle of a label, no word is a key or a value.
  if (written && !isEnd) return null;
  const options = [
    ...(isEnd || isMember || TAKES_IDS.includes(key) ? idsIn(text, "nodes|groups") : []),
    ...(key === "class" || key === "legend" ? idsIn(text, "classes") : []),
    ...(atKey && !written ? schemas.flatMap((schema) => keysOf(schema, root)) : []),
    ...schemas.flatMap(valuesIn),
  ];
  return fitting(word, options);
}

/** Only words that go on from what is typed, so that Enter after a whole word is a new line. */
function fitting(word: { from: number; text: string }, options: Completion[]) {
  const distinct = new Map(options.map((option) => [option.label, option]));
  if (distinct.has(word.text) && !distinct.get(word.text)?.apply) return null;
  const longer = [...distinct.values()].filter(({ label }) => label.startsWith(word.text));
  return { from: word.from, options: longer };
}

/** The keys that lead to the end of this text, and whether a key or a value comes next. */
function placeAt(before: string) {
  const lines = before.split("\n");
  const open: { indent: number; step: string }[] = [];
  let rest = "";
  for (const [number, line] of lines.entries()) {
    const isLast = number === lines.length - 1;
    if (!isLast && /^\s*(#|$)/.test(line)) continue;
    const [, space = "", dash = "", text = ""] = line.match(/^( *)(- +)?(.*)/) ?? [];
    // A list may stand at the same depth as its key.
    const indent = space.length + (dash ? 0.5 : 0);
    while ((open.at(-1)?.indent ?? -1) >= indent) open.pop();
    if (dash) open.push({ indent, step: ITEM });
    const key = text.match(/^([^{[#]+?):(\s|$)/)?.[1];
    if (key && !isLast) open.push({ indent: space.length + dash.length, step: key });
    rest = text;
  }
  return withinLine(
    open.map(({ step }) => step),
    rest,
  );
}

/** Follows `key: {key: [` on the line that is being typed. */
function withinLine(outer: string[], text: string) {
  const levels: { isList: boolean; key?: string }[] = [{ isList: false }];
  let written = "";
  for (const token of text.split(/("[^"]*"|: |[{}[\],])/)) {
    const level = levels.at(-1) ?? { isList: false };
    if (token === "{" || token === "[") levels.push({ isList: token === "[" });
    else if ((token === "}" || token === "]") && levels.length > 1) levels.pop();
    else if (token === "," && levels.length > 1) level.key = undefined;
    else if (token === ": " && !level.key) level.key = written.trim();
    else {
      written += token;
      continue;
    }
    written = "";
  }
  const inner = levels.flatMap(({ isList, key }) => (isList ? ITEM : (key ?? [])));
  return { path: [...outer, ...inner], atKey: !levels.at(-1)?.key, written: written.trimStart() };
}

/** The server's schema is also its table of kinds: each case has some kinds, and their model. */
function modelsOf(text: string, root: JsonSchema): JsonSchema[] {
  const kind = text.match(/^kind: *["']?([\w-]+)/im)?.[1]?.toLowerCase();
  const cases = root.allOf ?? [];
  const named = cases.filter((each) => each.if?.properties?.kind?.enum?.includes(kind));
  // A template brings its own kind. Otherwise the default is the case that requires none.
  const unnamed = /^template:/im.test(text) ? cases : cases.filter((each) => !each.if?.required);
  return (named.length ? named : unnamed).flatMap((each) => alternatives(each.then ?? {}, root));
}

function schemasAt(path: string[], root: JsonSchema, text: string): JsonSchema[] {
  let schemas = path[0] === "kind" ? [root] : modelsOf(text, root);
  for (const step of path) {
    // `a -> b: {label: x}` holds the keys of the edge's long form.
    schemas = ARROW.test(step)
      ? schemas.flatMap(withoutEnds)
      : schemas.flatMap((schema) => alternatives(inside(schema, step) ?? { type: "null" }, root));
  }
  return schemas;
}

const inside = (schema: JsonSchema, step: string) =>
  step === ITEM ? schema.items : (schema.properties?.[step] ?? valuesOf(schema));

function withoutEnds({ properties: { from, to, ...properties } = {} }: JsonSchema): JsonSchema[] {
  return from && to ? [{ properties }] : [];
}

function keysOf(schema: JsonSchema, root: JsonSchema): Completion[] {
  const named = alternatives(schema.propertyNames ?? {}, root).flatMap((names) => names.enum ?? []);
  const keys = { ...Object.fromEntries(named.map((name) => [name, {}])), ...schema.properties };
  return Object.entries<JsonSchema>(keys).map(([label, value]) => ({
    label,
    boost: USUAL.includes(label) ? 1 : 0,
    detail: value.description?.replaceAll("`", ""),
    apply(view, _completion, from, to) {
      const colon = view.state.sliceDoc(to, to + 1) === ":" ? "" : ": ";
      view.dispatch(insertCompletionText(view.state, label + colon, from, to));
      if (colon && alternatives(value, root).some((each) => each.enum)) startCompletion(view);
    },
  }));
}

const valuesIn = (schema: JsonSchema): Completion[] =>
  (schema.enum ?? (schema.type === "boolean" ? [true, false] : [])).map((value) => ({
    label: String(value),
    detail: schema.enum?.length === 1 ? schema.description : undefined,
  }));

/** The names of an entity's attributes, be they in brackets or one to a line. */
function columnsOf(table: string, text: string): Completion[] {
  const name = table.replace(/[^\p{L}\p{N}_]/gu, (sign) => `\\${sign}`);
  const [, , entry = ""] = text.match(RegExp(`^( +)${name}:(.*(?:\\n\\1[ -].*)*)`, "m")) ?? [];
  const rows = (entry.split("attributes:").at(-1) ?? "").replace(/"[^"]*"/g, "");
  const listed = rows.match(/^ *\[([^\]]*)/)?.[1]?.split(",") ?? rows.split(/\n *- /).slice(1);
  const names = listed.map((row) => row.trim().split(/[\s:]/)[0] ?? "");
  return names.filter((label) => !/^([PFU]K)?$/.test(label)).map((label) => ({ label }));
}

/** The ids declared under these top-level keys, which are given as `a|b`. */
function idsIn(text: string, keys: string): Completion[] {
  const blocks = text.matchAll(RegExp(`^(?:${keys}):.*\\n((?:[ \\t#].*\\n?|\\n)*)`, "gm"));
  return [...blocks].flatMap(([, block = ""]) => {
    const indent = block.match(/^ +(?=[^\s#])/m)?.[0] ?? "";
    const entries = block.matchAll(RegExp(`^${indent}([^\\s#-][^:\\n]*):`, "gm"));
    return [...entries].map(([, label = ""]) => ({ label, boost: 2 }));
  });
}
