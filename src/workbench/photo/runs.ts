/** The person's imports of photos, as the server reports them. */

import { useQuery } from "@tanstack/react-query";
import type { Problem } from "../agents/conversation.ts";
import { get } from "../api/client.ts";
import { useSession } from "../api/queries.ts";

const POLL_MS = 400;

export const STEP_NAMES = ["prepare", "read", "review", "convert", "repair", "compare"] as const;

export interface Step {
  name: (typeof STEP_NAMES)[number];
  attempt: number;
  state: "running" | "done" | "stopped";
  lines: number;
  changes: number;
  discarded: boolean;
  problems: number;
  files: string[];
}

export interface Run {
  id: string;
  name: string;
  running: boolean;
  steps: Step[];
  drawing: string | null;
  stop: Problem | null;
  problems: string[];
  confirmed: boolean;
}

interface Photos {
  model: string | null;
  problem: Problem | null;
  runs: Run[];
}

export const usePhotos = () =>
  useQuery({
    queryKey: ["photos"],
    queryFn: () => get<Photos>("/api/photos"),
    enabled: useSession().canEdit,
    refetchInterval: ({ state }) => state.data?.runs.some((run) => run.running) && POLL_MS,
  });

export const fileAddress = (run: Run, file?: string) => file && `/api/photos/${run.id}/${file}`;

export const fileOf = (step: Step | undefined, ending: string) =>
  step?.files.find((file) => file.endsWith(ending));
