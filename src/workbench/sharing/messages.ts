import { catalogue } from "../app/i18n.ts";

export const t = catalogue({
  share: ["Share", "分享"],
  shares: ["Shared links", "分享链接"],
  title: [(name: string) => `Share ${name}`, (name: string) => `分享 ${name}`],
  text: [
    "The link shows a copy of the diagram as it is now, and gives access to nothing else.",
    "链接展示图当前内容的副本，无法借此访问其他任何内容。",
  ],
  access: ["Who can open it", "谁可以打开"],
  link: ["Shared link", "分享链接"],
  publish: ["Create link", "创建链接"],
  republish: ["Update link", "更新链接"],
  outdated: [
    "The diagram has changed since it was shared. Updating keeps the same link.",
    "分享之后图已有改动。更新后链接保持不变。",
  ],
  behind: ["Changed since", "已有改动"],
  revoke: ["Revoke link", "撤销链接"],
  revoked: ["The link no longer works", "链接已失效"],
  publicTitle: ["Share with anyone?", "公开分享？"],
  publicText: [
    "Anyone who gets the link and can reach this server sees the diagram, with no sign-in.",
    "任何拿到链接且能访问此服务器的人，无需登录即可查看这张图。",
  ],
  publicAction: ["Share in public", "公开分享"],
  needsProxy: ["Needs a reverse proxy that signs people in.", "需要配置负责登录的反向代理。"],
  notShared: ["This diagram is not shared.", "这张图尚未分享。"],
  empty: ["Nothing is shared", "还没有分享链接"],
  emptyText: ["Open a diagram and choose Share.", "打开一张图，然后选择“分享”。"],
  manage: ["Manage", "管理"],
});

export const audiences = catalogue({
  workspace: ["Workspace", "工作区"],
  organization: ["Organization", "组织"],
  public: ["Public", "公开"],
});

export const audienceHints = catalogue({
  workspace: ["Members of this workbench.", "此工作台的成员。"],
  organization: ["Anyone whom your proxy has signed in.", "通过代理登录的任何人。"],
  public: ["Anyone who has the link.", "任何拥有链接的人。"],
});
