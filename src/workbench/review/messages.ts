import { catalogue, plural } from "../app/i18n.ts";

export const t = catalogue({
  review: ["Review", "审阅"],
  picture: ["The picture under review", "正在审阅的图片"],
  enlarge: ["Enlarge the picture", "放大图片"],
  report: ["Validation", "校验"],
  comments: ["Comments", "评论"],
  unreviewed: ["Nobody has reviewed this yet.", "还没有人审阅过。"],
  changedSince: [
    "It has changed since, so it is a draft again.",
    "此后内容有改动，因此重新变为草稿。",
  ],
  agentOnly: ["It still needs a person's sign-off.", "仍需要由人签核。"],
  exhausted: [
    "The agent has used both of its corrections. It is a person's turn now.",
    "智能体已用完两次修正机会，现在需要由人来处理。",
  ],
  pass: ["Pass", "通过"],
  skip: ["Skip review", "跳过审阅"],
  notes: ["Note for the record (optional)", "备注（可选）"],
  blocked: ["A diagram with errors cannot pass.", "有错误的图不能通过。"],
  pickFirst: [
    "To ask for a change, click what it concerns on the canvas. Shift adds more.",
    "要提出修改意见，请先在画布上点击相关内容。按住 Shift 可多选。",
  ],
  pickFromList: ["Or choose from a list", "或从列表中选择"],
  correction: ["What should change?", "需要怎样修改？"],
  request: ["Request change", "提出修改"],
  reply: ["Reply", "回复"],
  resolve: ["Resolve", "解决"],
  reopen: ["Reopen", "重新打开"],
  resolved: [
    (count: number) => plural(count, "resolved comment"),
    (count: number) => `${count} 条已解决的评论`,
  ],
  deletedShape: ["A deleted shape", "已删除的图形"],
  deletedItem: [(id: string) => `${id} (deleted)`, (id: string) => `${id}（已删除）`],
  tooLong: [
    (excess: number, most: number) =>
      `A comment can have ${plural(most, "character")}. This one has ${excess.toLocaleString("en")} too many.`,
    (excess: number, most: number) => `评论最多 ${most} 个字符，已超出 ${excess} 个。`,
  ],
  comment: [(number: number) => `Comment ${number}`, (number: number) => `评论 ${number}`],
});

export const decisions = catalogue({
  passed: [(name: string) => `Passed by ${name}`, (name: string) => `${name} 已通过`],
  needs_revision: [
    (name: string) => `${name} asked for changes`,
    (name: string) => `${name} 提出了修改意见`,
  ],
  skipped: [(name: string) => `Skipped by ${name}`, (name: string) => `${name} 跳过了审阅`],
});

/** For an element that has no words of its own. */
export const shapes = catalogue({
  rectangle: ["Rectangle", "矩形"],
  diamond: ["Diamond", "菱形"],
  ellipse: ["Ellipse", "椭圆"],
  arrow: ["Arrow", "箭头"],
  line: ["Line", "线条"],
  freedraw: ["Freehand line", "手绘线条"],
  image: ["Image", "图片"],
  frame: ["Frame", "画框"],
});
