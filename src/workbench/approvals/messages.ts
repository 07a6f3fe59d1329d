import { catalogue } from "../app/i18n.ts";

export const t = catalogue({
  approvals: ["Approvals", "待批准"],
  intro: [
    "An agent cannot replace hand edits, delete a drawing or share in public. It asks, and a person decides. A request lapses when the drawing changes.",
    "智能体不能自行替换手动编辑、删除图或公开分享，只能提出请求，由人来决定。图发生变化后请求即失效。",
  ],
  empty: ["Nothing is waiting for you", "没有等待处理的请求"],
  approve: ["Approve", "批准"],
  deny: ["Deny", "拒绝"],
  approved: ["Approved and carried out", "已批准并执行"],
  denied: ["Denied", "已拒绝"],
  look: ["Look", "查看"],
  details: ["See what would happen", "查看会发生什么"],
  request: ["An agent's request", "智能体的请求"],
  restore: [
    (version: number) => `asks to restore version ${version}`,
    (version: number) => `请求恢复到版本 ${version}`,
  ],
  shownOn: [(pages: string) => `Shown on ${pages}`, (pages: string) => `显示在 ${pages}`],
  onNoPage: ["On no page", "未被任何页面引用"],
  beforeAndAfter: [
    "Now and after the request, with the changes marked",
    "当前与执行后的对比，已标出改动",
  ],
  wouldChange: ["What would change", "将发生的改动"],
  asItIs: ["The drawing as it is now", "这张图的当前内容"],
});

export const consequences = catalogue({
  replace: ["What is there now would be kept as a version.", "当前内容会保留为一个版本。"],
  delete: [
    "It would go to the trash, and pages that show it would lose it.",
    "它会被移入回收站，引用它的页面将无法再显示它。",
  ],
  share: [
    "The link would need no login, and would show the drawing as it is now.",
    "该链接无需登录，显示的是这张图的当前内容。",
  ],
});

/** By the tool that asks, or else by its action. */
export const requestTexts = catalogue({
  import_drawing: ["asks to replace the drawing with an import", "请求用导入的内容替换这张图"],
  save_scene: ["asks to overwrite shapes that were drawn by hand", "请求覆盖手动绘制的图形"],
  delete_elements: ["asks to delete everything in the drawing", "请求删除图中的全部内容"],
  render_diagram: [
    "asks to drop the hand edits and draw it from its source",
    "请求放弃手动编辑，按源码重新绘制",
  ],
  keep_in_source: [
    "asks to keep the hand edits in the source, and drop those that it cannot hold",
    "请求将手动编辑保留到源码中，并放弃源码无法表达的部分",
  ],
  replace: ["asks to replace what was drawn by hand", "请求替换手动绘制的内容"],
  delete: ["asks to delete the drawing", "请求删除这张图"],
  share: [
    "asks to share the drawing with anyone who has the link",
    "请求将这张图公开给任何拥有链接的人",
  ],
});
