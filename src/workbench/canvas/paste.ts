/** Turns Mermaid that is pasted on a canvas into shapes. Other text stays text. */

import type { ClipboardData } from "@excalidraw/excalidraw/clipboard";
import { toast } from "sonner";
import { post } from "../api/client.ts";
import { textOf } from "../source/Problems.tsx";
import { t } from "./messages.ts";

const FENCED = /^\s*(`{3,}|~{3,})\s*mermaid\b.*\n([\s\S]*?)\1\s*$/;
/** A type of diagram, after any front matter and comments, and then at least one statement. */
const MERMAID =
  /^\s*(---\s[\s\S]*?\n---\s+)?(%%.*\s+)*((graph|flowchart)[\s;]|(\w+Diagram|\w+-beta|C4\w+|mindmap|timeline|gantt|pie|journey|gitGraph|quadrantChart|xychart|sankey|block|kanban)\b.*\n)\s*\S/;

export async function drawMermaid(pasted: ClipboardData) {
  const fenced = pasted.text?.match(FENCED)?.[2];
  const source = fenced ?? pasted.text;
  if (!source || !(fenced || MERMAID.test(source))) return true;
  try {
    const draft = { source, format: "mermaid", want: ["scene"] };
    const { scene, diagnostics } = await post("/api/preview", draft);
    // Without their tags, since here they draw no item of any source.
    pasted.elements = scene?.elements.map((element) => ({ ...element, customData: undefined }));
    pasted.files = scene?.files;
    const problem = diagnostics.find(({ severity }) => severity === "error") ?? diagnostics[0];
    if (!scene && problem) explain(t.atLine(problem.line, textOf(problem)));
  } catch (error) {
    explain((error as Error).message);
  }
  return true;
}

function explain(description: string) {
  toast.warning(t.pastedAsText, { description, duration: 15_000, closeButton: true });
}
