import type { Version } from "../api/types.ts";
import { lookUp } from "../app/i18n.ts";
import { preferences } from "../app/preferences.ts";
import { origins } from "./messages.ts";

/** Only a checkpoint is named by its author. The server names the others, in English. */
export function titleOf({ name, origin }: Version) {
  const isReadable = origin === "checkpoint" || preferences.value.language === "en";
  return (isReadable && name) || lookUp(origins, origin);
}
