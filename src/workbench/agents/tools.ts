/** The registry's tools, as an agent in this page sees and calls them. */

import { useQuery } from "@tanstack/react-query";
import { ApiError, get, post } from "../api/client.ts";
import type { Tool } from "../api/types.ts";
import { persistentStore } from "../app/store.ts";
import { waitUntilSent } from "../room/rooms.ts";

export const TOOLSETS = ["library", "canvas", "diagram"] as const;
export type Toolset = (typeof TOOLSETS)[number];

export interface ToolResult {
  error?: { code: string; message: string };
  image?: { mime_type: string; data: string };
}

export const useTools = () =>
  useQuery({
    queryKey: ["tools"],
    queryFn: async () => (await get("/webmcp.json")).tools,
    staleTime: Infinity,
  });

/** Whether its `drawing` is one that exists, for which the open one can stand. */
export const takesOpenDrawing = ({ name, inputSchema }: Tool) =>
  !!inputSchema.required?.includes("drawing") && !/^(create|import)_/.test(name);

/** Never as the person, whose login it uses. A failure is a result too. */
export async function callAsAgent(
  name: string,
  values: object,
  agent: { name: string; via: string },
): Promise<ToolResult> {
  const headers = {
    "X-Linework-Via": agent.via,
    "X-Linework-Agent": encodeURIComponent(agent.name),
  };
  try {
    await waitUntilSent();
    return (await post(`/api/tools/${name}`, values, headers)) as ToolResult;
  } catch (error) {
    const { message } = error as Error;
    return { error: error instanceof ApiError ? error.problem : { code: "unreachable", message } };
  }
}

/** The toolsets that this browser offers to its agent. */
export const offered = persistentStore<Record<Toolset, boolean>>("linework.webmcp", {
  library: true,
  canvas: true,
  diagram: true,
});
