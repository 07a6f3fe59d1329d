/** Colours and word completion for Mermaid. Reading it is the server's job. */

import { autocompletion, completeAnyWord, completeFromList } from "@codemirror/autocomplete";
import { StreamLanguage } from "@codemirror/language";

const KEYWORDS = [
  ...["flowchart", "graph", "sequenceDiagram", "classDiagram", "stateDiagram-v2", "erDiagram"],
  ...["mindmap", "timeline", "subgraph", "end", "direction", "classDef", "class", "style"],
  ...["linkStyle", "click", "participant", "actor", "activate", "deactivate", "autonumber"],
  ...["loop", "alt", "else", "opt", "par", "critical", "note", "state", "section", "title"],
];

const TOKENS: [RegExp, string][] = [
  [/^%%.*/, "comment"],
  [/^"[^"]*"?|^\[[^\]]*\]+|^\([^)]*\)+|^:\s.*/, "string"],
  [/^[<|}o*]*[-=.~]{2,}[>|{ox*)]*|^->>?/, "keyword"],
  [/^\|[^|]*\|/, "string"],
];

export const mermaid = [
  StreamLanguage.define({
    languageData: { commentTokens: { line: "%%" } },
    token(stream) {
      for (const [pattern, style] of TOKENS) if (stream.match(pattern)) return style;
      if (!stream.match(/^\w+(-v2)?/)) stream.next();
      return KEYWORDS.includes(stream.current()) ? "propertyName" : null;
    },
  }),
  // Only on request: after a label that begins like a keyword, Enter must still be a new line.
  autocompletion({
    icons: false,
    activateOnTyping: false,
    override: [completeFromList(KEYWORDS), completeAnyWord],
  }),
];
