import { catalogue } from "../app/i18n.ts";

export const t = catalogue({
  people: ["People", "成员"],
  intro: [
    "People get in by an invitation link. Revoking one signs out everyone who used it, at once.",
    "成员通过邀请链接加入。撤销邀请后，所有使用该链接的人会立即退出。",
  ],
  proxy: [
    "You can also invite someone by the name that your reverse proxy knows them by.",
    "也可以按反向代理中的登录名邀请成员。",
  ],
  you: ["you", "你"],
  invitations: ["Invitations", "邀请"],
  noInvitations: ["Nobody is invited yet.", "还没有邀请任何人。"],
  invite: ["Invite…", "邀请…"],
  inviteTitle: ["Invite people", "邀请成员"],
  role: ["Role", "角色"],
  label: ["Who is it for?", "邀请对象"],
  labelHint: ["So that you can tell invitations apart.", "便于区分不同的邀请。"],
  unlabelled: ["Invitation", "邀请"],
  printed: ["The link that linework edit printed", "linework edit 打印的链接"],
  identity: ["Sign-in name", "登录名"],
  identityHint: [
    "As your proxy sends it. Leave it empty to make a link.",
    "与代理传来的名称一致。留空则创建链接。",
  ],
  admit: ["Invite", "邀请"],
  lifetime: ["Expires", "有效期"],
  makeLink: ["Create link", "创建链接"],
  link: ["Invitation link", "邀请链接"],
  linkText: [
    "Anyone who has this link can get in. Copy it now: it is not shown again.",
    "任何拥有此链接的人都能进入。请立即复制，之后不会再显示。",
  ],
  loopback: [
    "This address works only on your own machine. To let others in, start linework edit with --host.",
    "此地址只能在你自己的电脑上使用。要让其他人加入，请使用 --host 启动 linework edit。",
  ],
  unused: ["Not used yet", "尚未使用"],
  expires: [(date: string) => `expires ${date}`, (date: string) => `${date} 到期`],
  expired: ["expired", "已过期"],
  revoke: ["Revoke", "撤销"],
  own: ["Your way in", "你的登录方式"],
  revokeOwn: ["Revoke and sign me out", "撤销并退出登录"],
  revokeOwnText: [
    "You came in by this invitation, so you will be signed out too. To get back in, run linework edit in the project and open the link that it prints.",
    "你是通过此邀请进入的，因此你也会退出登录。要重新进入，请在项目中运行 linework edit 并打开它打印的链接。",
  ],
  revokeTitle: ["Revoke this invitation?", "撤销此邀请？"],
  revokeText: [
    "The link stops working, and everyone who used it is signed out.",
    "链接将失效，所有使用过它的人都会退出登录。",
  ],
});

export const powers = catalogue({
  editor: ["Draws, edits, reviews, shares and approves.", "可以绘制、编辑、审阅、分享和批准。"],
  viewer: ["Sees everything live, and changes nothing.", "可以实时查看所有内容，但不能修改。"],
});

/** By the number of days. */
export const lifetimes = catalogue({
  1: ["In a day", "1 天"],
  7: ["In a week", "7 天"],
  30: ["In 30 days", "30 天"],
  never: ["Never", "永久"],
});
