import { catalogue, plural } from "../app/i18n.ts";

export const t = catalogue({
  assistant: ["Assistant", "助手"],
  conversation: ["Conversation", "对话"],
  mode: ["Mode", "模式"],
  message: ["Message to the assistant", "给助手的消息"],
  placeholder: ["Ask for a change…", "想做什么修改？"],
  archived: ["This drawing is archived.", "此图已归档。"],
  send: ["Send", "发送"],
  stop: ["Stop", "停止"],
  afresh: ["New conversation", "新对话"],
  selected: [(count: number) => `${count} selected`, (count: number) => `已选 ${count} 项`],
  sentTo: [
    (model: string) => `Your message, and what the assistant reads, go to ${model}.`,
    (model: string) => `你的消息和助手读取的内容会发送给 ${model}。`,
  ],
  welcome: ["What should change?", "想改些什么？"],
  welcomeText: [
    (mode: string) =>
      mode === "drawing"
        ? "It draws on this canvas with you, and knows what you have selected."
        : "It edits the diagram’s source, then checks the picture.",
    (mode: string) =>
      mode === "drawing"
        ? "助手会和你一起在画布上绘图，也知道你选中了什么。"
        : "助手会编辑图的源码，然后检查效果。",
  ],
  working: ["Working…", "处理中…"],
  stopped: ["Stopped.", "已停止。"],
  refused: ["refused", "被拒绝"],
  needsApproval: ["needs your approval", "需要你批准"],
  undo: ["Undo this turn", "撤销本轮"],
  undone: ["Undone.", "已撤销。"],
  notUndone: [
    (names: string) => `Changes to ${names} stay, because later edits rest on them.`,
    (names: string) => `对 ${names} 的更改已保留，因为之后的编辑依赖它们。`,
  ],
  undoFailed: [
    (name: string, reason: string) => `Changes to ${name} stay: ${reason}.`,
    (name: string, reason: string) => `对 ${name} 的更改已保留：${reason}。`,
  ],
  kept: [
    (count: number) => `Kept ${plural(count, "item")} that someone has since changed or used.`,
    (count: number) => `保留了 ${count} 个之后被修改或使用过的元素。`,
  ],
  noModel: ["Give the assistant a model", "为助手设置模型"],
  noModelText: [
    "Name one where you start the server. Until then, nothing is sent anywhere.",
    "请在启动服务器时指定模型。在此之前，不会向任何地方发送内容。",
  ],
  hosted: ["A hosted model", "托管模型"],
  local: ["An OpenAI-compatible server", "兼容 OpenAI 的服务"],
  installExtra: ["Install the extra, then restart", "安装扩展依赖后重启"],
  keysStay: [
    "Keys stay on the server, and never reach a browser.",
    "密钥只保存在服务器上，不会发送到浏览器。",
  ],
});

export const modes = catalogue({
  drawing: ["Drawing", "自由绘图"],
  diagram: ["Technical Diagram", "技术图"],
});

/** One a line. */
export const ideas = catalogue({
  drawing: [
    "Tidy up this drawing\nAdd and connect a backend\nGroup related shapes",
    "整理这张图\n添加后端并连线\n将相关图形分组",
  ],
  diagram: [
    "Add the error path\nGroup related nodes\nReview this diagram",
    "补充出错路径\n将相关节点分组\n审阅这张图",
  ],
});

/** By the error's code. */
export const failures = catalogue({
  model_timeout: ["The model did not answer in time.", "模型未及时响应。"],
  model_rate_limit: [
    "The model’s rate limit or quota is used up. Wait a little, then try again.",
    "已达到模型的速率限制或配额。请稍后重试。",
  ],
  model_unreachable: ["The connection to the model failed.", "与模型的连接失败。"],
  model_key: ["The model’s server refused the key.", "模型服务拒绝了密钥。"],
  model_context: [
    "The request is too long for the model, even without the earlier turns. Shorten it, or give the model a larger context.",
    "即使不含之前的对话，请求对模型来说也太长了。请缩短消息，或为模型设置更大的上下文。",
  ],
  model_cut_off: [
    "The reply was cut off at the model’s length limit, so the work may be unfinished. Tell it to go on, or ask for less at a time.",
    "回复达到模型的长度上限而被截断，工作可能尚未完成。可以让它继续，或每次少提一些要求。",
  ],
  model_filtered: [
    "The provider’s content filter stopped the reply, so the work may be unfinished.",
    "回复被服务商的内容过滤器中止，工作可能尚未完成。",
  ],
  model_steps: [
    "The assistant took many steps without finishing. Tell it to go on, or undo the turn.",
    "助手执行了很多步仍未完成。可以让它继续，或撤销本轮。",
  ],
  model_bad_reply: ["The model’s reply could not be used.", "模型的回复无法使用。"],
  model_failed: ["The model’s server reported an error.", "模型服务报告了错误。"],
});

/** By the notice's code. */
export const notices = catalogue({
  turns_dropped: [
    "The oldest turns were left out, to fit the model’s context.",
    "为适应模型的上下文长度，已略去最早的几轮对话。",
  ],
  results_dropped: [
    "Some of what it read was left out, to fit the model’s context.",
    "为适应模型的上下文长度，已略去它读取的部分内容。",
  ],
  picture_dropped: [
    "The model’s server did not take the picture, so the model has not seen it.",
    "模型服务未接受图片，因此模型没有看到它。",
  ],
});

/** By the tool's name. */
export const toolNames = catalogue({
  list_drawings: ["List the drawings", "列出图"],
  create_drawing: ["Create a drawing", "创建图"],
  import_drawing: ["Import a drawing", "导入图"],
  rename_drawing: ["Rename the drawing", "重命名图"],
  delete_drawing: ["Delete the drawing", "删除图"],
  set_status: ["Change the status", "更改状态"],
  save_version: ["Save a checkpoint", "保存检查点"],
  list_versions: ["List the versions", "列出版本"],
  diff_versions: ["Compare versions", "比较版本"],
  restore_version: ["Restore a version", "恢复版本"],
  request_share: ["Share a link", "分享链接"],
  revoke_share: ["Revoke the link", "撤销链接"],
  report_failure: ["Report a failure", "报告失败"],
  get_guide: ["Read the guide", "阅读指南"],
  get_canvas_state: ["Read the canvas", "读取画布"],
  get_selected_elements: ["Read the selection", "读取选中内容"],
  find_elements: ["Search the canvas", "搜索画布"],
  add_elements: ["Add elements", "添加元素"],
  update_elements: ["Change elements", "修改元素"],
  delete_elements: ["Delete elements", "删除元素"],
  connect_elements: ["Connect shapes", "连接图形"],
  arrange_elements: ["Arrange shapes", "排列图形"],
  apply_auto_layout: ["Lay out the shapes", "自动布局"],
  apply_theme: ["Apply a theme", "应用主题"],
  save_scene: ["Save the scene", "保存场景"],
  export_canvas: ["Look at the drawing", "查看效果"],
  list_templates: ["List the templates", "列出模板"],
  get_template: ["Read a template", "读取模板"],
  create_diagram: ["Create a diagram", "创建技术图"],
  get_diagram: ["Read the source", "读取源码"],
  edit_diagram: ["Edit the source", "编辑源码"],
  validate_diagram: ["Check the diagram", "校验图"],
  render_diagram: ["Redraw from the source", "从源码重新绘制"],
  keep_in_source: ["Keep hand edits in the source", "将手动编辑写回源码"],
  preview_diagram: ["Look at the diagram", "查看效果"],
  record_review: ["Record a review", "提交审阅"],
  resolve_comment: ["Answer a comment", "回复评论"],
});
