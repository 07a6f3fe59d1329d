/** Naming, searching and ordering the library's entries. */

import type { Entry, Format } from "../api/types.ts";
import type { RouteParams } from "../app/route.tsx";
import { languages, suffixOf } from "./languages.ts";
import { t } from "./messages.ts";

const IMPORTED_SUFFIXES = [
  ".drawio.svg",
  ".drawio.png",
  ".yaml",
  ".yml",
  ".json",
  ".svg",
  ".png",
  ".md",
  ".csv",
  ".txt",
];

export function withoutSuffix(path: string): string {
  const known = [...languages().flatMap(({ suffixes }) => suffixes), ...IMPORTED_SUFFIXES];
  const suffix = known.find((each) => path.toLowerCase().endsWith(each));
  return suffix ? path.slice(0, -suffix.length) : path;
}

export const pathFor = (name: string, format: Format) => withoutSuffix(name) + suffixOf(format);
export const nameOf = (entry: Entry) => entry.title || entry.id;
export const locationOf = (entry: Entry) =>
  entry.fence ? t.fence(entry.path, entry.line) : entry.path;

/** `stem`, numbered if need be so that it is not yet a file's name. */
export function freeName(stem: string, entries: Entry[]): string {
  const taken = new Set(entries.map(({ id }) => withoutSuffix(id).toLowerCase()));
  let name = stem;
  for (let number = 2; taken.has(name.toLowerCase()); number++) name = `${stem}-${number}`;
  return name;
}

const alphabetical = new Intl.Collator(undefined, { numeric: true }).compare;

/** The top-level folders, and how many diagrams each holds. */
export function foldersOf(entries: Entry[]): [string, number][] {
  const counts = new Map<string, number>();
  for (const { path, status } of entries) {
    const [folder, rest] = path.split("/", 2);
    if (folder && rest && status !== "archived") counts.set(folder, (counts.get(folder) ?? 0) + 1);
  }
  return [...counts].sort(([a], [b]) => alphabetical(a, b));
}

/** Whether each word of the query is somewhere in the text. */
export function matchesQuery(text: string, query = ""): boolean {
  const folded = text.toLowerCase();
  return query
    .toLowerCase()
    .split(/\s+/)
    .every((word) => folded.includes(word));
}

function matchesFilters(entry: Entry, filter: string): boolean {
  if (filter === "shared") return entry.shared !== null;
  if (filter === "fences") return entry.fence;
  if (filter === "unused") return !entry.pages.length;
  return entry.status === filter || entry.state === filter;
}

export function select(
  entries: Entry[],
  { search, format, filter, folder, order }: RouteParams,
  foundByLabel?: Set<string>,
): Entry[] {
  const found = entries.filter(
    (entry) =>
      (!folder || entry.path.startsWith(`${folder}/`)) &&
      (!format || entry.format === format) &&
      (!filter || matchesFilters(entry, filter)) &&
      (foundByLabel?.has(entry.id) ||
        matchesQuery([entry.title, entry.id, ...entry.pages].join(" "), search)),
  );
  const byPath = (a: Entry, b: Entry) => alphabetical(a.path, b.path) || a.line - b.line;
  if (order === "path") return found.sort(byPath);
  if (order === "name")
    return found.sort((a, b) => alphabetical(nameOf(a), nameOf(b)) || byPath(a, b));
  return found.sort((a, b) => b.modified - a.modified || byPath(a, b));
}
