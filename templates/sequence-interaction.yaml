category: general
tags: [sequence, api, messages]
parameters:
  caller: {type: text, required: true}
  participants: {type: nodes}
  calls:
    type: items
    required: true
    nested: calls
    fields:
      to: {type: text}
      reply: {type: text}
      async: {type: flag}
      when: {type: text}
      repeat: {type: text}
  numbered: {type: flag}
languages:
  en:
    title: Sequence Interaction
    description: A tree of calls as a sequence diagram, with its replies and activations filled in.
    help:
      caller: Who makes the outermost calls.
      participants: Optional, to set their order and kinds.
      calls: Each has `to`, and may have `reply`, the `calls` made meanwhile, `async`, and a condition in `when` or `repeat`.
      numbered: Number the messages.
    defaults:
      caller: User
      calls:
        - Request:
            to: App
            reply: Response
            calls: [Query: {to: Database, reply: Rows}]
    example: |
      title: Placing an order
      params:
        caller: Shopper
        participants:
          - Orders API: {kind: api}
          - Payments: {kind: external}
          - Fulfilment: {kind: queue}
        numbered: true
        calls:
          - Place order:
              to: Orders API
              reply: Confirmation
              calls:
                - Check the basket
                - Charge card: {to: Payments, reply: Receipt}
                - Order placed: {to: Fulfilment, async: true, when: paid}
  zh:
    title: 时序交互
    description: 把一棵调用树画成时序图，自动补上返回消息和激活条。
    help:
      caller: 发起最外层调用的一方。
      participants: 可选，用来指定参与者的顺序和类型。
      calls: 每个调用有 `to`，还可以有 `reply`、期间发生的 `calls`、`async`，以及条件 `when` 或 `repeat`。
      numbered: 给消息编号。
    defaults:
      caller: 用户
      calls:
        - 请求:
            to: 应用
            reply: 响应
            calls: [查询: {to: 数据库, reply: 结果}]
    example: |
      title: 扫码登录
      params:
        language: zh
        caller: 用户
        calls:
          - 打开登录页:
              to: 网页
              reply: 进入首页
              calls:
                - 申请二维码: {to: 认证服务, reply: 二维码}
                - 查询状态: {to: 认证服务, reply: 状态或令牌, repeat: 直到扫码确认}
