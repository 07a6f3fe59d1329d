/** The person's imports of photos, as the server reports them. */

import { useQuery } from "@tanstack/react-query";
import { get } from "../api/client.ts";
import { useSession } from "../api/queries.ts";
import type { PhotoImport, Step } from "../api/types.ts";

const POLL_MS = 400;

export const STEP_NAMES = ["prepare", "read", "review", "convert", "repair", "compare"] as const;

export const usePhotos = () =>
  useQuery({
    queryKey: ["photos"],
    queryFn: () => get("/api/photos"),
    enabled: useSession().canEdit,
    refetchInterval: ({ state }) => state.data?.runs.some((run) => run.running) && POLL_MS,
  });

export const fileAddress = (run: PhotoImport, file?: string) =>
  file && `/api/photos/${run.id}/${file}`;

export const fileOf = (step: Step | undefined, ending: string) =>
  step?.files.find((file) => file.endsWith(ending));
