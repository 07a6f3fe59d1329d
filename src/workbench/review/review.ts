/** Fetches a drawing's review. */

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { get } from "../api/client.ts";

/** With a `revision`, it is fetched again on each change of the content. Pins can do without. */
export const useReview = (id: string, revision?: string) =>
  useQuery({
    queryKey: ["reviews", id, revision],
    queryFn: () => get("/api/review", { id }),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
