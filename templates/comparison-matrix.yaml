category: general
tags: [comparison, table, decision]
parameters:
  options: {type: list, required: true}
  criteria: {type: nodes, required: true, fields: {cells: {type: list, per: options}}}
languages:
  en:
    title: Comparison Matrix
    description: Options side by side in a table, with a row for each criterion.
    help:
      options: The columns.
      criteria: The rows, each with a cell for every option. A missing cell shows a dash.
    defaults:
      options: [Option A, Option B, Option C]
      criteria: [Cost, Effort, Risk]
    example: |
      title: How clients get updates
      params:
        options: [Polling, Server-sent events, WebSocket]
        criteria:
          Direction: [Client asks, Server to client, Both ways]
          Delay: [Up to one interval, Immediate, Immediate]
          Reconnecting: [Not needed, Built in, Your own code]
          Best for: [Rare changes, Feeds, Chat and games]
  zh:
    title: 对比矩阵
    description: 用表格并排比较多个方案，每个维度一行。
    help:
      options: 各列，即待比较的方案。
      criteria: 各行，每行为每个方案填一格；未填的格显示短横线。
    defaults:
      options: [方案甲, 方案乙, 方案丙]
      criteria: [成本, 工作量, 风险]
    example: |
      title: 发布策略
      params:
        language: zh
        options: [滚动发布, 蓝绿发布, 金丝雀发布]
        criteria:
          额外资源: [很少, 一整套环境, 少量]
          回滚速度: [较慢, 即时, 很快]
          故障影响: [逐步扩大, 全部用户, 少数用户]
