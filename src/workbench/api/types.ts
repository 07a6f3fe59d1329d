/** What the edit server sends. Times are seconds since 1970. */

import type { ExcalidrawElement } from "@excalidraw/excalidraw/element/types";
import type { BinaryFiles } from "@excalidraw/excalidraw/types";

export type Role = "owner" | "editor" | "viewer" | "guest";
/** The name of one of the session's `languages`. */
export type Format = string;
export type Access = "workspace" | "organization" | "public";

export interface Author {
  name: string;
  kind: "person" | "agent" | "disk";
}

export interface Session {
  actor: Author & { id: string; role: Role };
  named: boolean;
  project: { id: string; folder: string; name: string };
  languages: { name: Format; title: string; suffixes: string[]; is_scene: boolean }[];
  proxy: boolean;
}

export interface Entry {
  id: string;
  title: string;
  format: Format;
  fence: boolean;
  path: string;
  line: number;
  pages: string[];
  status: "draft" | "reviewed" | "archived";
  /** Null for a drawing that has no source. */
  state: "synced" | "diverged" | "stale" | null;
  revision: string;
  modified: number;
  shared: Access | null;
}

export interface Drawing extends Entry {
  source_room: string | null;
  scene_room: string | null;
  problem: string | null;
  markdown: string;
}

export interface Deleted {
  id: string;
  /** The id that it had until another drawing took it. */
  former_id: string | null;
  version: number;
  at: number;
  author: Author;
}

export interface Library {
  drawings: Entry[];
  deleted: Deleted[];
}

export interface Diagnostic {
  code: string;
  message: string;
  hint: string;
  severity: "error" | "warning" | "info";
  line: number;
  column: number;
  ids: string[];
}

export interface Scene {
  elements: ExcalidrawElement[];
  appState?: { viewBackgroundColor?: string };
  files?: BinaryFiles;
  /** `dark`: the theme paints its own canvas, and is never inverted. */
  linework?: { dark?: boolean };
}

export interface Preview {
  ok: boolean;
  svg: string | null;
  scene: Scene | null;
  diagnostics: Diagnostic[];
}

export interface RoomStatus {
  drawing: string;
  state: "saved" | "saving" | "disk_error" | "unreadable" | "missing" | "refused";
  message: string;
  read_only: boolean;
  collision: { at: number; ours: number; theirs: number } | null;
}

export interface JsonSchema {
  $ref?: string;
  $defs?: Record<string, JsonSchema>;
  type?: string | string[];
  title?: string;
  description?: string;
  default?: unknown;
  const?: unknown;
  enum?: unknown[];
  anyOf?: JsonSchema[];
  oneOf?: JsonSchema[];
  allOf?: { if?: JsonSchema; then?: JsonSchema }[];
  properties?: Record<string, JsonSchema>;
  additionalProperties?: JsonSchema | boolean;
  propertyNames?: JsonSchema;
  required?: string[];
  items?: JsonSchema;
  minItems?: number;
  maxItems?: number;
  minimum?: number;
  maximum?: number;
  maxLength?: number;
}

export type ServerEvent =
  | { type: "library"; changed: Entry[]; removed: string[] }
  | { type: "renamed"; from: string; to: string }
  | { type: "versions" | "shares"; drawing: string }
  | { type: "reviews"; drawing: string | null }
  | { type: "approvals" | "people" | "activity" }
  | { type: "turn"; turn: unknown }
  | { type: "call"; call: unknown }
  | { type: "focus"; drawing: string; ids: string[] };
