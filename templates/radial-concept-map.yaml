category: general
tags: [mind-map, concepts, brainstorm]
parameters:
  topic: {type: text, required: true}
  branches: {type: nodes, required: true, nested: branches}
languages:
  en:
    title: Radial Concept Map
    description: A topic in the middle, and ideas that branch from it to any depth.
    help:
      topic: The centre.
      branches: Each may have a list of branches of its own.
    defaults:
      topic: Topic
      branches: [Why, What, How, Who]
    example: |
      title: What makes a service reliable
      params:
        topic: Reliability
        branches:
          Observe: [Metrics, Logs, Traces]
          Prevent: [Code review, Load tests]
          Respond: [On-call, Runbooks, Rollback]
          Learn: [Postmortems, Error budgets]
  zh:
    title: 放射概念图
    description: 主题居中，想法向四周逐级展开。
    help:
      topic: 中心主题。
      branches: 各个分支，每个分支还可以有自己的分支。
    defaults:
      topic: 主题
      branches: [目的, 内容, 方法, 人员]
    example: |
      title: 产品发布计划
      params:
        language: zh
        topic: 产品发布
        branches:
          研发: [功能冻结, 回归测试, 灰度发布]
          文档: [使用手册, 更新日志]
          市场: [发布会, 客户案例]
          支持: [客服培训, 常见问题]
