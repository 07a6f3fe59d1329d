import { catalogue } from "./i18n.ts";

export const t = catalogue({
  navigation: ["Main", "主导航"],
  signedOut: ["Open your link to get in", "请通过你的链接进入"],
  signedOutText: [
    "Use the link that linework edit printed in the terminal, or the invitation that you were sent.",
    "请使用 linework edit 在终端中打印的链接，或你收到的邀请链接。",
  ],
  uninvited: ["You are signed in, but not invited", "你已登录，但尚未受到邀请"],
  uninvitedText: [
    "Ask the owner of this workbench to invite you.",
    "请联系此工作台的所有者邀请你。",
  ],
  badLink: ["That link no longer works", "该链接已失效"],
  lost: [
    "The server is out of reach, so this may be out of date. Reconnecting…",
    "无法连接服务器，内容可能不是最新的。正在重新连接…",
  ],
  account: ["Account and settings", "账户与设置"],
  theme: ["Theme", "主题"],
  language: ["Language", "语言"],
  changeName: ["Change your name…", "修改名字…"],
  nameless: ["Add your name", "添加你的名字"],
  whatName: ["What should others call you?", "其他人该如何称呼你？"],
  whyName: [
    "Your name shows beside your pointer and in the history.",
    "你的名字会显示在指针旁边和历史记录中。",
  ],
  name: ["Your name", "你的名字"],
  saveName: ["Save", "保存"],
  signOut: ["Sign out", "退出登录"],
  signOutText: ["You will need your link to come back.", "再次进入时需要使用你的链接。"],
  shortcuts: ["Keyboard shortcuts", "键盘快捷键"],
  goTo: ["Go to a diagram", "跳转到图"],
  search: ["Search the library or the templates", "搜索图库或模板"],
  newMenu: ["Open the New menu", "打开“新建”菜单"],
  move: ["Move between diagrams", "在图之间移动"],
  suggest: ["Suggest keys and ids in the source", "在源码中补全键和 ID"],
  canvasKeys: ["Shortcuts of the canvas, while on it", "画布快捷键（在画布上时）"],
});

export const themes = catalogue({
  system: ["System", "跟随系统"],
  light: ["Light", "浅色"],
  dark: ["Dark", "深色"],
});

export const roles = catalogue({
  owner: ["Owner", "所有者"],
  editor: ["Editor", "编辑者"],
  viewer: ["Viewer", "查看者"],
  guest: ["Guest", "访客"],
});
