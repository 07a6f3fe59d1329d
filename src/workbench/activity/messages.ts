import { catalogue } from "../app/i18n.ts";

export const t = catalogue({
  activity: ["Activity", "动态"],
  empty: ["Nothing has happened yet", "还没有动态"],
  emptyText: ["What people and agents do is listed here.", "成员和智能体的操作会列在这里。"],
});

/** By the name of the tool or action. */
export const deeds = catalogue({
  edit: ["made changes", "做了修改"],
  edit_by_hand: ["began to edit by hand", "开始手动编辑"],
  collision: ["collided with unsaved edits", "与未保存的编辑发生冲突"],
  approve: ["approved a request", "批准了一个请求"],
  deny: ["denied a request", "拒绝了一个请求"],
  invite: ["made an invitation", "创建了邀请"],
  revoke_invitation: ["revoked an invitation", "撤销了邀请"],
  join: ["joined", "加入了项目"],
  create_drawing: ["created a drawing", "创建了图"],
  import_drawing: ["imported a drawing", "导入了图"],
  rename_drawing: ["renamed a drawing", "重命名了图"],
  delete_drawing: ["deleted a drawing", "删除了图"],
  set_status: ["changed the status", "更改了状态"],
  save_version: ["saved a checkpoint", "保存了检查点"],
  restore_version: ["restored a version", "恢复了一个版本"],
  request_share: ["shared a link", "分享了链接"],
  revoke_share: ["revoked a shared link", "撤销了分享链接"],
  report_failure: ["reported a failure", "报告了一次失败"],
  add_elements: ["added elements", "添加了元素"],
  update_elements: ["changed elements", "修改了元素"],
  delete_elements: ["deleted elements", "删除了元素"],
  connect_elements: ["connected elements", "连接了元素"],
  arrange_elements: ["arranged elements", "排列了元素"],
  apply_auto_layout: ["laid out elements", "自动布局了元素"],
  apply_theme: ["applied a theme", "应用了主题"],
  save_scene: ["saved the scene", "保存了场景"],
  create_diagram: ["created a diagram", "创建了图"],
  edit_diagram: ["edited the source", "编辑了源码"],
  render_diagram: ["redrew from the source", "从源码重新绘制"],
  keep_in_source: ["kept hand edits in the source", "将手动编辑写回了源码"],
  record_review: ["recorded a review", "提交了审阅"],
  sign_off: ["passed the review", "通过了审阅"],
  resolve_comment: ["answered a comment", "回复了评论"],
});
