import { catalogue } from "../app/i18n.ts";

export const t = catalogue({
  history: ["History", "历史"],
  checkpointName: ["Name a checkpoint", "为检查点命名"],
  save: ["Save", "保存"],
  empty: ["No versions yet", "还没有版本"],
  emptyText: [
    "Save a checkpoint to come back to. Whatever gets replaced is kept here too.",
    "保存检查点以便日后恢复。被替换的内容也会保留在这里。",
  ],
  versions: ["Versions", "版本"],
  version: [(number: number) => `Version ${number}`, (number: number) => `版本 ${number}`],
  current: ["Current", "当前"],
  restore: ["Restore this version", "恢复此版本"],
  restoreText: [
    "Restoring loses nothing: what is there now is kept as a version first.",
    "恢复不会丢失任何内容：当前内容会先保留为一个版本。",
  ],
  restored: [
    (number: number) => `Restored version ${number}`,
    (number: number) => `已恢复版本 ${number}`,
  ],
  compareWith: ["Compare with", "对比对象"],
  now: ["The drawing as it is now", "当前内容"],
  visualDiff: ["Before and after, with the changes marked", "前后对比，已标出改动"],
  changes: ["Changes", "改动"],
  noChanges: ["The pictures are the same.", "两张图完全相同。"],
  incidental: [
    (count: number) => `${count} more that follow from these`,
    (count: number) => `另有 ${count} 处连带改动`,
  ],
  source: ["In the source", "源码中的改动"],
});

export const origins = catalogue({
  checkpoint: ["Checkpoint", "检查点"],
  replaced: ["Before being replaced", "被替换之前"],
  restore: ["Restored", "已恢复"],
  deleted: ["Before being deleted", "被删除之前"],
  collision: ["One side of a collision with the disk", "与磁盘冲突的一方"],
  disk: ["Before a change on disk", "磁盘上的文件变化之前"],
  rescue: ["Rescued edits", "挽救的编辑"],
});

export const kinds = catalogue({
  added: ["Added", "新增"],
  removed: ["Removed", "删除"],
  moved: ["Moved", "移动"],
  resized: ["Resized", "调整大小"],
  relabelled: ["Relabelled", "修改文字"],
  restyled: ["Restyled", "修改样式"],
  reconnected: ["Reconnected", "重新连接"],
});
