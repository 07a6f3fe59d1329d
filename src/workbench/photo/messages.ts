import { catalogue, plural } from "../app/i18n.ts";

export const t = catalogue({
  menu: ["From a photo…", "从照片生成…"],
  title: ["Draw from a photo", "从照片生成图"],
  text: [
    "A photo of a whiteboard or a sketch becomes a clean drawing that you can edit.",
    "把白板或草图的照片变成整洁、可编辑的图。",
  ],
  choose: ["Choose a photo", "选择照片"],
  chooseAnother: ["Choose another photo", "选择其他照片"],
  photo: ["Photo", "照片"],
  result: ["Drawing", "生成的图"],
  form: ["Arrangement", "排布"],
  asDrawing: ["As in the photo", "与照片一致"],
  asDiagram: ["Laid out afresh", "重新自动布局"],
  sentTo: [
    (model: string) => `The photo is sent to ${model}, without its location or other metadata.`,
    (model: string) => `照片会发送给 ${model}，不含位置等元数据。`,
  ],
  start: ["Read the photo", "识别照片"],
  noModel: [
    "Reading a photo takes a vision model, or an agent of your own.",
    "识别照片需要一个视觉模型，或者你自己的智能体。",
  ],
  withAgent: ["With your agent, and no key", "使用你的智能体，无需密钥"],
  agentSteps: [
    "Add this MCP server, give the agent the photo, and run the prompt linework-whiteboard.",
    "添加这个 MCP 服务器，把照片交给智能体，再运行提示词 linework-whiteboard。",
  ],
  offer: ["Is this a photo of a diagram?", "这是一张图表的照片吗？"],
  offerAction: ["Make it editable", "转为可编辑的图"],

  steps: ["Steps", "步骤"],
  reading: [(name: string) => `Drawing ${name}…`, (name: string) => `正在生成 ${name}…`],
  ready: [(name: string) => `${name} is ready`, (name: string) => `${name} 已生成`],
  notMade: [(name: string) => `${name} was not made`, (name: string) => `未能生成 ${name}`],
  show: ["Show", "查看"],
  open: ["Open the drawing", "打开图"],
  goesOn: ["It goes on if you close this.", "关闭此窗口后仍会继续。"],
  confirmed: [
    "The model compared it with the photo and found nothing to correct. Do check the words.",
    "模型已与照片比对，没有发现需要修正之处。请再核对一下文字。",
  ],
  unconfirmed: [
    "The model has not confirmed that it matches the photo. Compare them yourself.",
    "模型尚未确认它与照片一致，请自行比对。",
  ],
  bestSoFar: [
    "The best result so far is saved. It may lack parts.",
    "已保存目前最好的结果，其中可能缺少部分内容。",
  ],
  nothingSaved: ["Nothing was saved.", "没有保存任何内容。"],
  stillWrong: ["Still wrong:", "仍有问题："],
  gone: [
    "The server has restarted. Whatever was drawn by then is in the library.",
    "服务器已重启。此前生成的内容已保存在图库中。",
  ],

  waiting: ["Waiting for the model…", "等待模型响应…"],
  lines: [
    (count: number) => `${plural(count, "line")} so far`,
    (count: number) => `已写 ${count} 行`,
  ],
  rows: [(count: number) => plural(count, "row"), (count: number) => `${count} 行`],
  changed: [
    (count: number) => (count ? `${plural(count, "row")} changed` : "Nothing changed"),
    (count: number) => (count ? `修改了 ${count} 行` : "没有修改"),
  ],
  problems: [
    (count: number) => (count ? plural(count, "problem") : "No problems"),
    (count: number) => (count ? `${count} 个问题` : "没有问题"),
  ],
  discarded: ["Discarded: it made things worse", "已放弃：结果变差了"],
  stopped: ["Stopped", "已中止"],
  prepared: ["Upright, without metadata", "已转正并去除元数据"],
  ifNeeded: ["If needed", "需要时进行"],

  output: ["Output", "输出"],
  picture: ["Picture", "图片"],
  table: ["CSV", "CSV"],
  answer: ["Model's answer", "模型的回答"],
  found: ["Problems", "问题"],
  noOutput: ["Nothing is drawn yet", "还没有生成图"],
});

export const stepTitles = catalogue({
  prepare: ["Prepare the photo", "处理照片"],
  read: ["Read it", "识别内容"],
  review: ["Look for what was missed", "查找遗漏"],
  convert: ["Draw and check it", "绘制并检查"],
  repair: ["Mend what the check found", "修复检查出的问题"],
  compare: ["Compare it with the photo", "与照片比对"],
});

/** By the server's code. For any other, the server's own words are shown. */
export const stops = catalogue({
  cancelled: ["You cancelled the import.", "你取消了导入。"],
  not_an_image: [
    "This file is not an image that Linework can read. Save it as JPEG, PNG or WebP.",
    "Linework 无法读取这个图片文件，请另存为 JPEG、PNG 或 WebP。",
  ],
  nothing_read: ["The model found no diagram in the photo.", "模型没有在照片中找到图表。"],
  model_filtered: [
    "The provider's content filter stopped the answer.",
    "回答被服务商的内容过滤器中止。",
  ],
  model_cut_off: ["The model's answer was cut off.", "模型的回答被截断了。"],
  model_timeout: [
    "The model did not answer in time. LINEWORK_MODEL_TIMEOUT gives it more seconds.",
    "模型没有及时响应。可用 LINEWORK_MODEL_TIMEOUT 延长等待的秒数。",
  ],
  model_unreachable: ["The model's server is out of reach.", "无法连接模型服务器。"],
  model_key: ["The model's server refused the key.", "模型服务器拒绝了密钥。"],
  model_rate_limit: ["The model's rate limit or quota is used up.", "模型的速率限制或配额已用尽。"],
});
