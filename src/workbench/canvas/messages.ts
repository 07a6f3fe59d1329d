import { catalogue } from "../app/i18n.ts";

export const t = catalogue({
  zoomIn: ["Zoom in", "放大"],
  zoomOut: ["Zoom out", "缩小"],
  fit: ["Fit to window", "适应窗口"],
  picture: ["Live picture", "实时预览"],
  emptyCanvas: [
    "Pick a tool and draw, or paste an image or Mermaid.",
    "选择工具开始绘制，或粘贴图片、Mermaid。",
  ],
  pastedAsText: [
    "This Mermaid cannot be drawn, so it was pasted as text",
    "这段 Mermaid 无法绘制，已作为文本粘贴",
  ],
  atLine: [
    (line: number, problem: string) => `Line ${line}: ${problem}`,
    (line: number, problem: string) => `第 ${line} 行：${problem}`,
  ],
  saved: ["Everything is saved to the file as you go.", "所有更改都会随时保存到文件。"],
});
