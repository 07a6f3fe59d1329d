import { catalogue } from "../app/i18n.ts";

export const t = catalogue({
  templates: ["Templates", "模板"],
  search: ["Search templates", "搜索模板"],
  category: ["Category", "分类"],
  tag: ["Tag", "标签"],
  anyTag: ["Any tag", "全部标签"],
  preview: ["Preview", "预览"],
  create: ["Create diagram", "创建图"],
  add: ["Add", "添加"],
  addTo: [(list: string) => `Add to ${list}`, (list: string) => `添加到${list}`],
  remove: ["Remove", "移除"],
  up: ["Move up", "上移"],
  options: ["Options", "选项"],
  unset: ["Default", "默认"],
});

export const categories = catalogue({
  general: ["General", "通用"],
  ai: ["AI and agents", "AI 与智能体"],
});
