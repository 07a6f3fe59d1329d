/** The server's table of source languages, and how the workbench names and pictures each. */

import { Code, PenTool, Shapes, Workflow } from "lucide-react";
import { queries } from "../api/queries.ts";
import type { Format, Session } from "../api/types.ts";
import { t } from "./messages.ts";

/** Those that can be edited come first. */
export const languages = () =>
  [...(queries.getQueryData<Session>(["session"])?.languages ?? [])].sort(
    (a, b) => Number(b.is_editable) - Number(a.is_editable),
  );

const languageOf = (format: Format) => languages().find(({ name }) => name === format);

/** What a new file's name ends in. */
export const suffixOf = (format: Format) => languageOf(format)?.suffixes[0] ?? "";

export const isScene = (format: Format) => languageOf(format)?.is_scene ?? false;

/** False for another program's files, which are shown and never written. */
export const isEditable = (format: Format) => languageOf(format)?.is_editable ?? true;

export const editableLanguages = () => languages().filter(({ name }) => isEditable(name));

export const formatName = (format: Format) =>
  format === "excalidraw" ? t.drawing : (languageOf(format)?.title ?? format);

export function formatIcon(format: Format) {
  if (isScene(format)) return isEditable(format) ? PenTool : Shapes;
  return format === "diagram" ? Workflow : Code;
}

export function formatHint(format: Format) {
  if (isScene(format)) return t.drawingHint;
  return format === "diagram" ? t.diagramHint : t.otherLanguageHint;
}
