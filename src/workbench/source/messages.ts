import { catalogue, plural } from "../app/i18n.ts";

export const t = catalogue({
  source: ["Diagram source", "图的源码"],
  problems: ["Problems", "问题"],
  noProblems: ["No problems", "没有问题"],
  errors: [(count: number) => plural(count, "error"), (count: number) => `${count} 个错误`],
  warnings: [(count: number) => plural(count, "warning"), (count: number) => `${count} 个警告`],
  notes: [(count: number) => plural(count, "note"), (count: number) => `${count} 条提示`],
  line: [(line: number) => `Line ${line}`, (line: number) => `第 ${line} 行`],
  keys: ["Ctrl+Space suggests · Esc, Tab leaves", "Ctrl+空格 补全 · Esc 后按 Tab 离开"],
  andMore: [(count: number) => `and ${count} more`, (count: number) => `还有 ${count} 条`],
});

/** CodeMirror's own words, keyed by their English. */
export const CHINESE_PHRASES = {
  Find: "查找",
  Replace: "替换",
  next: "下一个",
  previous: "上一个",
  all: "全部",
  "match case": "区分大小写",
  regexp: "正则表达式",
  "by word": "全词匹配",
  replace: "替换",
  "replace all": "全部替换",
  close: "关闭",
  "Go to line": "跳转到行",
  go: "跳转",
  Completions: "补全建议",
};
