/** Translations. Each feature keeps its own catalogue beside its components. */

import { preferences } from "./preferences.ts";

type Message = string | ((...values: never[]) => string);

/**
 * Turns `{key: [English, Chinese]}` into an object that reads in the current language. The
 * types ensure that no message lacks a translation.
 */
export function catalogue<Entries extends Record<string, [Message, Message]>>(
  entries: Entries,
): { readonly [Key in keyof Entries]: Entries[Key][0] } {
  const getters = Object.entries(entries).map(([key, [english, chinese]]) => [
    key,
    { enumerable: true, get: () => (preferences.value.language === "zh" ? chinese : english) },
  ]);
  return Object.defineProperties({}, Object.fromEntries(getters)) as never;
}

/** The message for a word from the server, or the word itself if this catalogue lacks it. */
export function lookUp(messages: Record<string, string>, word: string): string {
  return Object.hasOwn(messages, word) ? (messages[word] ?? word) : word;
}

export function plural(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

const UNITS: [Intl.RelativeTimeFormatUnit, number][] = [
  ["year", 31_536_000],
  ["month", 2_592_000],
  ["day", 86_400],
  ["hour", 3_600],
  ["minute", 60],
];

/** "5 minutes ago", for a time in seconds since 1970. */
export function ago(time: number): string {
  const elapsed = Date.now() / 1000 - time;
  const [unit, seconds] = UNITS.find(([, seconds]) => elapsed >= seconds) ?? ["second", Infinity];
  const format = new Intl.RelativeTimeFormat(preferences.value.language, { numeric: "auto" });
  return format.format(-Math.floor(elapsed / seconds), unit);
}

export const common = catalogue({
  cancel: ["Cancel", "取消"],
  close: ["Close", "关闭"],
  copy: ["Copy", "复制"],
  copied: ["Copied", "已复制"],
  create: ["Create", "创建"],
  undrawn: ["Cannot be drawn", "无法绘制"],
  undo: ["Undo", "撤销"],
  retry: ["Try again", "重试"],
  loading: ["Loading…", "加载中…"],
  failed: ["Something went wrong", "出错了"],
  more: ["More actions", "更多操作"],
  all: ["All", "全部"],
  earlier: ["Show earlier", "显示更早的"],
  agent: ["Agent", "智能体"],
  offline: ["The server is out of reach", "无法连接服务器"],
  offlineText: [
    "This will appear by itself once the network and linework edit are back.",
    "网络和 linework edit 恢复后，这里会自动显示。",
  ],
  unreachable: [
    "The server does not answer. Is linework edit still running?",
    "服务器没有响应。linework edit 是否仍在运行？",
  ],
});
