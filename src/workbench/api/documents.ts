/** Documents in standard formats, which the server's responses carry. */

import type { ExcalidrawElement } from "@excalidraw/excalidraw/element/types";
import type { BinaryFiles } from "@excalidraw/excalidraw/types";

export interface Scene {
  elements: ExcalidrawElement[];
  appState?: { viewBackgroundColor?: string };
  files?: BinaryFiles;
  /** `dark`: the theme paints its own canvas, and is never inverted. */
  linework?: { dark?: boolean };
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
  /** Of a list with one entry for each entry of another: the name of that one, at the top level. */
  "x-per"?: string;
}
