/** Completion of an icon's name, which the server finds by name and alias. */

import type { Completion, CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import { get } from "../api/client.ts";

const ICON_VALUE = /(?:^|[\s{,])icon: +["']?([\p{L}\p{N}_./:-]*)$/u;

interface IconCompletion extends Completion {
  picture?: string | null;
}

/** What is typed of an icon's name before the cursor, if that is where the cursor is. */
export function iconBefore({ state, pos }: CompletionContext): string | undefined {
  return state.sliceDoc(state.doc.lineAt(pos).from, pos).match(ICON_VALUE)?.[1];
}

export async function completeIcon(
  context: CompletionContext,
  query: string,
): Promise<CompletionResult | null> {
  if (!query && !context.explicit) return null;
  context.addEventListener("abort", () => {}, { onDocChange: true });
  const { icons } = await get("/api/icons", { query });
  // After a whole name, Enter is a new line.
  if (icons.some(({ name }) => name === query)) return null;
  const options = icons.map(
    ({ name, aliases, picture }): IconCompletion => ({ label: name, detail: aliases[0], picture }),
  );
  // The server has ranked them, and an alias need not resemble its name.
  return { from: context.pos - query.length, options, filter: false };
}

/** For `addToOptions`: the icon itself, before its name. */
export const iconPictures = {
  position: 20,
  render({ picture }: IconCompletion) {
    if (!picture) return null;
    return Object.assign(new Image(), { src: picture, alt: "", className: "icon-choice" });
  },
};
