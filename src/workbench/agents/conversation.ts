/** The person's conversation with the assistant. The server holds it, and reports each turn. */

import { useQuery } from "@tanstack/react-query";
import { failedWith, get } from "../api/client.ts";
import { queries } from "../api/queries.ts";
import type { Conversation, Turn } from "../api/types.ts";

export type Mode = "drawing" | "diagram";

export const isRunning = (conversation?: Conversation) =>
  conversation?.turns.at(-1)?.state === "running";

export const useConversation = () =>
  useQuery({
    queryKey: ["conversation"],
    queryFn: () => get("/api/assistant"),
    // An answer may have crossed the turn's last report on its way.
    refetchInterval: ({ state }) =>
      (isRunning(state.data) || failedWith(state.error, "unreachable")) && 2000,
  });

export function storeTurn({ turn }: { turn: Turn }) {
  queries.setQueryData<Conversation>(["conversation"], (conversation) => {
    if (!conversation) return;
    const { turns } = conversation;
    const known = turns.find(({ id }) => id === turn.id);
    if (!known) return { ...conversation, turns: [...turns, turn] };
    if (known.serial >= turn.serial) return conversation;
    return { ...conversation, turns: turns.with(turns.indexOf(known), turn) };
  });
}
