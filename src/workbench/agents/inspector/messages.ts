import { catalogue } from "../../app/i18n.ts";

export const inspectorMessages = catalogue({
  inspector: ["Tool inspector", "工具检查器"],
  view: ["View", "视图"],
  search: ["Search tools", "搜索工具"],
  noMatch: ["No tool matches", "没有匹配的工具"],
  back: ["All tools", "全部工具"],
  reads: ["Reads", "只读"],
  writes: ["Writes", "写入"],
  destroys: ["May need approval", "可能需要批准"],
  optional: ["Optional arguments", "可选参数"],
  schema: ["Schema", "结构定义"],
  run: ["Run", "运行"],
  asAgent: ["Runs for real, as an agent.", "将以智能体身份实际执行。"],
  notJson: [
    (name: string) => `${name} is not JSON.`,
    (name: string) => `${name} 不是有效的 JSON。`,
  ],
  result: ["Result", "结果"],
  picture: ["The tool’s picture", "工具返回的图片"],
  noCalls: ["No calls yet", "还没有调用"],
  noCallsText: [
    "Calls appear here as they happen: from MCP, the browser’s agent, the assistant, the command line and people.",
    "来自 MCP、浏览器智能体、助手、命令行和成员的调用会实时显示在这里。",
  ],
  onlyFailures: ["Only failures", "仅显示失败"],
  stdio: ["MCP: a command for the client to start", "MCP：由客户端启动的命令"],
  http: ["MCP over HTTP, with the agent token", "通过 HTTP 使用 MCP（需要智能体令牌）"],
  token: [
    "The token is LINEWORK_TOKEN, or else the one in .linework/server.json.",
    "令牌为 LINEWORK_TOKEN；未设置时见 .linework/server.json。",
  ],
  skills: ["Skills for a coding agent", "供编程智能体使用的技能"],
  webMcp: ["WebMCP: toolsets for this browser’s agent", "WebMCP：提供给浏览器智能体的工具集"],
  native: ["This browser has WebMCP built in.", "此浏览器内置了 WebMCP。"],
  polyfill: [
    "This browser lacks WebMCP, so a polyfill offers the tools to extensions.",
    "此浏览器不支持 WebMCP，工具通过 polyfill 提供给扩展。",
  ],
  insecure: ["WebMCP needs HTTPS or localhost.", "WebMCP 需要 HTTPS 或 localhost。"],
  documents: ["Descriptions for programs", "供程序读取的描述"],
});

export const views = catalogue({
  tools: ["Tools", "工具"],
  calls: ["Calls", "调用"],
  connect: ["Connect", "连接"],
});

export const toolsets = catalogue({
  library: ["Library", "图库"],
  canvas: ["Canvas", "画布"],
  diagram: ["Diagram", "技术图"],
});
