/** The server's table of source languages, and how the workbench names and pictures each. */

import { Code, PenTool, Workflow } from "lucide-react";
import { queries } from "../api/queries.ts";
import type { Format, Session } from "../api/types.ts";
import { t } from "./messages.ts";

export const languages = () => queries.getQueryData<Session>(["session"])?.languages ?? [];

const languageOf = (format: Format) => languages().find(({ name }) => name === format);

/** What a new file's name ends in. */
export const suffixOf = (format: Format) => languageOf(format)?.suffixes[0] ?? "";

export const isScene = (format: Format) => languageOf(format)?.is_scene ?? false;

export const formatName = (format: Format) =>
  format === "excalidraw" ? t.drawing : (languageOf(format)?.title ?? format);

export function formatIcon(format: Format) {
  if (isScene(format)) return PenTool;
  return format === "diagram" ? Workflow : Code;
}

export function formatHint(format: Format) {
  if (isScene(format)) return t.drawingHint;
  return format === "diagram" ? t.diagramHint : t.otherLanguageHint;
}
