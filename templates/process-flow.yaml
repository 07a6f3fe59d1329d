category: general
tags: [flowchart, process, workflow, swimlanes]
parameters:
  start: {type: text}
  steps:
    type: nodes
    required: true
    fields:
      description: {type: text}
      otherwise: {type: text}
      back_to: {type: text}
      owner: {type: text}
  end: {type: text}
languages:
  en:
    title: Process Flow
    description: Steps in order, with decisions, rework loops and, if steps have owners, swimlanes.
    help:
      start: What sets it off. Empty for none.
      steps: In order. `otherwise` (a step) and `back_to` (an earlier one) make a decision and say where "no" leads. `owner` starts a lane.
      end: The outcome. Empty for none.
    labels: {yes: yes, no: no}
    defaults:
      start: Start
      steps:
        - Prepare
        - Ready?: {back_to: Prepare}
        - Deliver
      end: Done
    example: |
      title: From pull request to production
      params:
        start: Pull request
        steps:
          - Build and test
          - Green?: {otherwise: Fix the code, back_to: Build and test}
          - Canary release: 5% of traffic
          - Healthy?: {otherwise: Rolled back}
        end: Released
  zh:
    title: 业务流程
    description: 按顺序排列的步骤，可带判断、返工和泳道。
    help:
      start: 流程的起点，留空则不画。
      steps: 各个步骤。带 `otherwise` 或 `back_to` 的步骤是判断，二者指明“否”的去向；`owner` 开启一条泳道。
      end: 流程的结果，留空则不画。
    labels: {yes: 是, no: 否}
    defaults:
      start: 开始
      steps:
        - 准备
        - 就绪？: {back_to: 准备}
        - 交付
      end: 完成
    example: |
      title: 费用报销
      params:
        language: zh
        start: 产生费用
        steps:
          - 填写报销单: {owner: 员工}
          - 同意？: {owner: 主管, back_to: 填写报销单}
          - 核对发票: {owner: 财务}
          - 付款
        end: 报销完成
