import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { get } from "../api/client.ts";
import type { Author, Diagnostic } from "../api/types.ts";

export interface Remark {
  author: Author;
  text: string;
  at: number;
}

export interface Comment extends Remark {
  id: number;
  ids: string[];
  resolved: boolean;
  replies: Remark[];
}

export interface Review {
  decision: "passed" | "needs_revision" | "skipped" | null;
  by: Author | null;
  at: number | null;
  notes: string;
  /** The decision is about the content as it is now. */
  current: boolean;
  signed_off: boolean;
  exhausted: boolean;
  comments: Comment[];
  revision: string;
  errors: number;
  diagnostics: Diagnostic[];
}

/** With a `revision`, it is fetched again on each change of the content. Pins can do without. */
export const useReview = (id: string, revision?: string) =>
  useQuery({
    queryKey: ["reviews", id, revision],
    queryFn: () => get<Review>("/api/review", { id }),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
