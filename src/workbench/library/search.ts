/** Searches the library. Names and pages match at once, and labels as the server answers. */

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { get } from "../api/client.ts";
import type { Entry } from "../api/types.ts";
import { useDebounced } from "../app/hooks.ts";
import type { RouteParams } from "../app/route.tsx";
import { select } from "./entries.ts";

const PAUSE_MS = 120;

export function useSearch(entries: Entry[], params: RouteParams) {
  const typed = params.search?.trim() ?? "";
  const query = useDebounced(typed, PAUSE_MS);
  const { data, isFetching } = useQuery({
    queryKey: ["search", query],
    queryFn: async () => ({ query, ids: new Set((await get("/api/search", { query })).ids) }),
    enabled: query !== "",
    placeholderData: keepPreviousData,
  });
  // While a word is being typed, the answer for its beginning keeps the list from flickering.
  const byLabel = data && typed.startsWith(data.query) ? data.ids : undefined;
  const isSearching = typed !== "" && (typed !== query || isFetching);
  return { found: select(entries, params, byLabel), isSearching };
}
