category: ai
tags: [agent, team, orchestration, llm]
parameters:
  coordinator: {type: text, required: true}
  agents: {type: nodes, required: true, fields: {task: {type: text}}}
  pattern: {type: choice, required: true, choices: [parallel, pipeline]}
  reviewer: {type: text}
  memory: {type: text}
languages:
  en:
    title: Multi-Agent Collaboration
    description: A coordinator hands work to specialist agents, side by side or one after another.
    help:
      coordinator: Who splits the work.
      agents: The specialists, each with an optional `task`.
      pattern: "`parallel`, or `pipeline` for one after another."
      reviewer: Who accepts the work or sends it back. Empty for none.
      memory: What the specialists share. Empty for none.
    labels:
      brief: Brief
      team: Specialists
      result: Result
      accept: accept
      revise: revise
    defaults:
      coordinator: Coordinator
      agents: [Researcher, Writer]
      pattern: parallel
    example: |
      title: Market report
      params:
        coordinator: Lead analyst
        agents:
          Researcher: find sources
          Statistician: run the numbers
          Illustrator: draw charts
        reviewer: Editor
  zh:
    title: 多智能体协作
    description: 协调者把工作分给各个专家智能体，并行或依次完成。
    help:
      coordinator: 负责拆分工作的智能体。
      agents: 各个专家，可附带任务 `task`。
      pattern: "`parallel` 表示并行，`pipeline` 表示依次进行。"
      reviewer: 验收或退回成果的智能体，留空则不画。
      memory: 专家共享的记忆，留空则不画。
    labels:
      brief: 需求
      team: 专家团队
      result: 成果
      accept: 通过
      revise: 退回
    defaults:
      coordinator: 协调者
      agents: [研究员, 撰稿人]
      pattern: parallel
    example: |
      title: 软件开发小组
      params:
        language: zh
        coordinator: 项目经理
        agents: [前端开发, 后端开发, 测试]
        reviewer: 代码评审
        memory: 共享代码库
