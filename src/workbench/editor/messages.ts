import { catalogue } from "../app/i18n.ts";

export const t = catalogue({
  back: ["All diagrams", "全部图"],
  notFound: ["This diagram is not here", "找不到这张图"],
  notFoundText: [
    (id: string) => `${id} may have been renamed or deleted, or belong to another branch.`,
    (id: string) => `${id} 可能已被重命名或删除，或者属于另一个分支。`,
  ],
  openTrash: ["Look in the trash", "查看回收站"],
  unreadable: ["This file cannot be read", "无法读取此文件"],
  untouched: [
    "Linework leaves it as it is. Mend it in your editor and it opens here.",
    "Linework 不会改动它。在编辑器中修复后，它会在这里自动打开。",
  ],
  editedElsewhere: [
    (program: string) => `Edit it in ${program}, or drop the file here to import a copy`,
    (program: string) => `请在 ${program} 中编辑，或把文件拖到这里导入副本`,
  ],
  panels: ["Panels", "面板"],
  closePanel: ["Close panel", "关闭面板"],
  resize: ["Width of the source editor", "源码编辑器的宽度"],
  showSource: ["Source", "源码"],
  nothingDrawn: ["Nothing to draw yet", "暂无可绘制的内容"],
  nothingDrawnText: [
    "The picture appears once the source has no errors.",
    "源码没有错误后，图就会显示。",
  ],
  outdated: ["Showing the last picture without errors", "正在显示上一次没有错误的图"],
  export: ["Export", "导出"],
  here: ["People here", "在线成员"],

  saved: ["Saved", "已保存"],
  saving: ["Saving…", "保存中…"],
  notSaved: ["Not saved to the file", "未保存到文件"],
  offline: ["Offline", "已离线"],
  connecting: ["Connecting…", "连接中…"],
  viewOnly: ["View only", "只读"],
  savesItself: ["Changes are saved as you make them.", "更改会自动保存。"],

  offlineClean: [
    "The server is out of reach. You can keep working: changes merge when it is back.",
    "无法连接服务器。你可以继续编辑，恢复连接后更改会自动合并。",
  ],
  offlineDirty: [
    "The server is out of reach. This browser keeps your changes, and they merge when it is back.",
    "无法连接服务器。你的更改已保存在此浏览器中，恢复连接后会自动合并。",
  ],
  offlineUnstored: [
    "The server is out of reach. Keep this tab open: your changes merge when it is back.",
    "无法连接服务器。请保持此标签页打开，恢复连接后你的更改会自动合并。",
  ],
  reconnect: ["Reconnect", "重新连接"],
  archived: ["This diagram is archived, so it cannot be edited.", "此图已归档，无法编辑。"],
  collision: [
    "The file changed on disk while there were unsaved edits here. Both sides are kept as versions.",
    "文件在磁盘上被修改，而这里还有未保存的编辑。两边的内容都已保留为版本。",
  ],
  showVersions: ["Show versions", "查看版本"],
  dismiss: ["Dismiss", "知道了"],
});

export const trouble = catalogue({
  disk_error: [
    "The file cannot be written. Your work is kept, and saving is being retried.",
    "无法写入文件。你的内容已保留，正在重试保存。",
  ],
  unreadable: [
    "The file on disk cannot be read, so it will not be overwritten. Your work is kept.",
    "磁盘上的文件无法读取，因此不会被覆盖。你的内容已保留。",
  ],
  missing: [
    "The file is gone from disk. Your work is kept.",
    "文件已从磁盘上消失。你的内容已保留。",
  ],
  refused: ["This text cannot go into the page.", "这段文本无法写入页面。"],
});
