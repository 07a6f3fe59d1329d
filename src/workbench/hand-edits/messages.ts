import { catalogue } from "../app/i18n.ts";

export const t = catalogue({
  locked: ["Drawn from the source", "由源码生成"],
  editByHand: ["Edit by hand", "手动编辑"],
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
