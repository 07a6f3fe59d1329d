import { catalogue } from "../app/i18n.ts";

export const t = catalogue({
  locked: ["Drawn from the source", "由源码生成"],
  editByHand: ["Edit by hand", "手动编辑"],
  upToDate: ["Mark as up to date", "标记为最新"],
  upToDateHint: ["The scene already shows what the source says.", "场景已经反映了源码的内容。"],
  sceneLost: [
    "The hand-edited scene is missing or cannot be read, so the site cannot show this diagram. Get the file back, restore a version, or redraw.",
    "手动编辑的场景已丢失或无法读取，站点无法显示此图。请找回文件、恢复某个版本，或从源码重绘。",
  ],
  keep: ["Keep in source…", "写回源码…"],
  keepTitle: ["Keep in source", "写回源码"],
  keepText: [
    "Moves, sizes, labels and colours become pins and values in the source, and the diagram is synced again.",
    "位置、大小、文字和颜色会写成源码中的固定位置和属性值，图随后恢复为已同步。",
  ],
  keepAction: ["Keep in source", "写回源码"],
  convertAndKeep: ["Convert and keep", "转换并写回"],
  conversion: [
    "Mermaid and templates cannot hold positions, so the source is first converted to plain DiagramIR. The old one is kept as a version.",
    "Mermaid 和模板无法记录位置，因此会先将源码转换为普通的 DiagramIR。原来的源码会保留为一个版本。",
  ],
  willKeep: ["Goes into the source", "将写入源码"],
  alsoChanges: ["Will differ from the canvas", "与画布相比还会有这些变化"],
  cannotKeep: ["The source cannot express", "源码无法表达"],
  nothingToKeep: ["Nothing was changed by hand.", "没有任何手动修改。"],
  drop: ["Drop these. They stay in the history.", "舍弃这些修改。它们仍保留在历史记录中。"],
  newSource: ["The new source", "新的源码"],
  changedMeanwhile: [
    "The drawing has changed meanwhile. Look at the list again.",
    "图在此期间有改动，请重新查看列表。",
  ],
  kept: ["The hand edits are in the source", "手动编辑已写回源码"],
  redraw: ["Redraw from source…", "从源码重绘…"],
  redrawTitle: ["Replace the hand edits?", "替换手动编辑？"],
  redrawText: [
    "The diagram is drawn from its source again. The hand-edited scene is kept as a version.",
    "图将重新由源码生成。手动编辑的场景会保留为一个版本。",
  ],
  redrawAction: ["Replace hand edits", "替换手动编辑"],
  byHand: ["Edited by hand", "手动编辑的场景"],
  fromSource: ["From the source", "源码生成的图"],
});
