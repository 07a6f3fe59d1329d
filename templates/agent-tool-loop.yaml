category: ai
tags: [agent, tools, llm, loop]
parameters:
  agent: {type: text, required: true}
  model: {type: text}
  tools: {type: nodes, required: true}
  memory: {type: text}
  approval: {type: flag}
languages:
  en:
    title: Agent Tool Loop
    description: An agent that calls tools and reads their results until the task is done.
    help:
      agent: Its name.
      model: Shown under its name.
      tools: What it can call.
      memory: What it recalls from. Empty for none.
      approval: A person approves each call.
    labels:
      user: User
      task: task
      done: Done?
      yes: yes
      no: no
      tools: Tools
      result: result
      approver: Approver
      approved: approved
      recall: recall
      answer: Answer
    defaults:
      agent: Agent
      tools: [Search, Calculator]
    example: |
      title: Coding agent
      params:
        agent: Coding agent
        model: plans the next step
        tools: [Search code, Edit files, Run tests]
        memory: Project notes
  zh:
    title: 智能体工具循环
    description: 智能体反复调用工具、读取结果，直到完成任务。
    help:
      agent: 智能体的名称。
      model: 显示在名称下方。
      tools: 可以调用的工具。
      memory: 供其回忆的记忆，留空则不画。
      approval: 每次调用都须经人工批准。
    labels:
      user: 用户
      task: 任务
      done: 完成？
      yes: 是
      no: 否
      tools: 工具
      result: 结果
      approver: 审批人
      approved: 批准
      recall: 回忆
      answer: 答复
    defaults:
      agent: 智能体
      tools: [搜索, 计算器]
    example: |
      title: 运维助手
      params:
        language: zh
        agent: 运维助手
        tools: [查询日志, 重启服务, 扩容]
        approval: true
