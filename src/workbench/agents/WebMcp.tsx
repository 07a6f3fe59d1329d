/** Offers the tools to the browser's own agent, on `document.modelContext`. */

import { useEffect } from "react";
import { useSession } from "../api/queries.ts";
import type { Tool } from "../api/types.ts";
import { route } from "../app/route.tsx";
import { useStore } from "../app/store.ts";
import { callAsAgent, offered, takesOpenDrawing, useTools } from "./tools.ts";

interface ModelContext {
  registerTool(tool: object, options: { signal: AbortSignal }): Promise<void>;
}

const AGENT = { name: "Browser agent", via: "webmcp" };
const modelContext = () => (document as { modelContext?: ModelContext }).modelContext;

/** Outside a secure context there is neither the browser's own nor the polyfill. */
export const SUPPORT = modelContext() ? "native" : isSecureContext ? "polyfill" : "insecure";

export default function WebMcp() {
  const { canEdit } = useSession();
  const { data: tools } = useTools();
  const toolsets = useStore(offered);
  useEffect(() => {
    const registration = new AbortController();
    const allowed = tools?.filter(
      ({ toolset, annotations }) => toolsets[toolset] && (canEdit || annotations.readOnlyHint),
    );
    register(allowed ?? [], registration.signal).catch((error) => {
      if (!registration.signal.aborted) console.warn("WebMCP refused the tools.", error);
    });
    return () => registration.abort();
  }, [tools, toolsets, canEdit]);
  return null;
}

async function register(tools: Tool[], signal: AbortSignal) {
  if (!modelContext()) (await import("@mcp-b/webmcp-polyfill")).initializeWebMCPPolyfill();
  const context = modelContext();
  await Promise.all(tools.map((tool) => context?.registerTool(described(tool), { signal })));
}

function described(tool: Tool) {
  const { name, description, annotations } = tool;
  const inputSchema = structuredClone(tool.inputSchema);
  if (takesOpenDrawing(tool)) {
    const drawing = { type: "string", description: "By default the drawing that is open." };
    inputSchema.properties = { ...inputSchema.properties, drawing };
    inputSchema.required = inputSchema.required?.filter((key) => key !== "drawing");
  }
  const execute = async (values: object) => {
    const open = takesOpenDrawing(tool) ? { drawing: route.value.place.drawing } : {};
    const { image, ...result } = await callAsAgent(name, { ...open, ...values }, AGENT);
    if (!image) return result;
    // WebMCP has no form for a picture, and MCP's is the one that agents know.
    const picture = { type: "image", mimeType: image.mime_type, data: image.data };
    return { content: [{ type: "text", text: JSON.stringify(result) }, picture] };
  };
  return { name, description, inputSchema, annotations, execute };
}
