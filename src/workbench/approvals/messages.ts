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
  details: ["The exact call", "调用详情"],
});

export const requestTexts = catalogue({
  replace: ["asks to replace what was drawn by hand", "请求替换手动绘制的内容"],
  delete: ["asks to delete the drawing", "请求删除这张图"],
  share: [
    "asks to share the drawing with anyone who has the link",
    "请求将这张图公开给任何拥有链接的人",
  ],
});
