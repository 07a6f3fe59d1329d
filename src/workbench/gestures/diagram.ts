/** The items of the diagram on the picture, as the server lists them. */

import type { Structure, StructureItem } from "../api/types.ts";

/** An item's DiagramIR keys. One that has its default is absent. */
export interface Values {
  label?: string;
  text?: string;
  kind?: string;
  shape?: string;
  icon?: string;
  color?: string;
  stroke?: string;
  class?: string[];
  link?: string;
  description?: string;
  technology?: string;
  position?: [number, number];
  columns?: number;
  from?: string;
  to?: string;
  line?: string;
  head?: string;
  tail?: string;
}

export type Item = Omit<StructureItem, "values"> & { values: Values };

/** Mermaid's own words, which it takes for no id. */
const RESERVED =
  /^(end|graph|flowchart|subgraph|style|class|click|default|direction|note|loop|alt|else|opt|par|and|rect|box|actor|participant|title|link|break|critical|option|create|destroy|activate|deactivate|over)$/i;

export const isBox = (item: Item) => item.role === "node" || item.role === "group";

export class Diagram {
  readonly structure: Structure;
  readonly items: Item[];
  private readonly byId: Map<string, Item>;

  constructor(structure: Structure) {
    this.structure = structure;
    this.items = structure.items;
    this.byId = new Map(this.items.map((item) => [item.id, item]));
  }

  get isSequence() {
    return this.structure.has_ordered_edges;
  }

  get(id: string | null | undefined): Item | undefined {
    return id ? this.byId.get(id) : undefined;
  }

  all(role: Item["role"]): Item[] {
    return this.items.filter((item) => item.role === role);
  }

  /** The words that its label editor starts with. */
  labelOf({ id, role, values }: Item): string {
    return values.label ?? values.text ?? (role === "edge" ? "" : id);
  }

  /** What a list or a screen reader calls it. */
  nameOf(id: string | undefined): string {
    const item = this.get(id);
    if (!item) return id ?? "";
    const label = this.labelOf(item).replace(/\s+/g, " ").trim();
    if (item.role !== "edge") return label || item.id;
    const ends = `${this.nameOf(item.values.from)} → ${this.nameOf(item.values.to)}`;
    return label ? `${ends}: ${label}` : ends;
  }

  /** The group around it or, in a mind map, the node that it branches from. */
  parentOf(item: Item): string | null {
    if (!this.structure.has_branches) return item.parent;
    return this.items.find(({ values }) => values.to === item.id)?.values.from ?? null;
  }

  /** Whether it is one of `others`, or lies in one of them at any depth. */
  isWithin(item: Item, others: Item[]): boolean {
    const seen = new Set<Item>();
    for (let at = this.get(item.id); at && !seen.has(at); at = this.get(this.parentOf(at))) {
      if (others.some(({ id }) => id === at?.id)) return true;
      seen.add(at);
    }
    return false;
  }

  /** Those that no other of them holds. */
  outermost(items: Item[]): Item[] {
    return items.filter((item) => {
      const parent = this.get(this.parentOf(item));
      return !parent || !this.isWithin(parent, items);
    });
  }

  /** Whether edges lead from one to the other, and not back, which settles their order. */
  follows(one: string, other: string): boolean {
    return this.reaches(one, other) !== this.reaches(other, one);
  }

  private reaches(start: string, goal: string): boolean {
    const leaving = Map.groupBy(this.all("edge"), ({ values }) => values.from);
    const reached = new Set<string | undefined>([start]);
    for (const id of reached)
      for (const { values } of leaving.get(id) ?? []) reached.add(values.to);
    return reached.has(goal);
  }

  /** An id for a new item: the label itself where the author writes so, or else its words. */
  idFor(label: string, role: "node" | "group"): string {
    const peers = this.all(role);
    const hasSpaces = this.structure.has_branches || peers.some(({ id }) => id.includes(" "));
    const word = hasSpaces ? /^[\p{L}\p{N}][\p{L}\p{N} ]*$/u : /^\p{L}[\p{L}\p{N}]*$/u;
    const isFree = (id: string) => !this.byId.has(id) && !RESERVED.test(id);
    const goByLabels = peers.length > 0 && peers.every(({ values }) => !values.label);
    if (goByLabels && word.test(label) && isFree(label)) return label;
    const words = label
      .normalize("NFKD")
      .replace(/\p{M}/gu, "")
      .toLowerCase()
      .match(/[a-z][a-z0-9]*/g);
    const stem = words?.slice(0, 3).join("_") ?? role;
    let id = stem;
    for (let number = 2; !isFree(id); number++) id = `${stem}${number}`;
    return id;
  }
}
