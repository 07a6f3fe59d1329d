category: general
tags: [architecture, microservices, events, cloud]
parameters:
  clients: {type: nodes}
  gateway: {type: text}
  services:
    type: nodes
    required: true
    fields:
      description: {type: text}
      calls: {type: list}
      database: {type: text}
      publishes: {type: text}
      consumes: {type: text}
  bus: {type: text, required: true}
  external: {type: nodes}
languages:
  en:
    title: Microservices Platform
    description: Services behind a gateway, with their databases, calls and events.
    help:
      clients: Who calls the platform.
      gateway: It routes to each service that nothing else calls or sends events to. Empty for none.
      services: Each may have a `database`, a list that it `calls`, and an event that it `publishes` or `consumes`.
      bus: What carries the events. Drawn only if there are any.
      external: Other people's systems, for services to call.
    labels: {platform: Platform}
    defaults:
      clients: [Client]
      gateway: API gateway
      services:
        - Accounts: {database: Accounts DB}
        - Orders: {database: Orders DB}
      bus: Event bus
    example: |
      title: Food delivery
      params:
        clients: [Customer, Courier]
        services:
          Menus: {database: Menu DB}
          Orders: {database: Order DB, publishes: order placed}
          Payments: {calls: [Card processor]}
          Dispatch: {consumes: order placed}
        external: [Card processor]
  zh:
    title: 微服务平台
    description: 网关之后的各个服务，以及它们的数据库、调用和事件。
    help:
      clients: 平台的调用方。
      gateway: 网关，连向所有既不被调用也不消费事件的服务；留空则不画。
      services: 每个服务可以有 `database`、调用对象 `calls`，以及发布 `publishes` 或消费 `consumes` 的事件。
      bus: 传递事件的总线，有事件时才画出。
      external: 供服务调用的外部系统。
    labels: {platform: 平台}
    defaults:
      clients: [客户端]
      gateway: API 网关
      services:
        - 账户: {database: 账户库}
        - 订单: {database: 订单库}
      bus: 事件总线
    example: |
      title: 网约车平台
      params:
        language: zh
        clients: [乘客, 司机]
        services:
          账户: {database: 账户库}
          行程: {database: 行程库, publishes: 行程结束}
          导航: {calls: [地图服务商]}
          计费: {consumes: 行程结束}
        external: [地图服务商]
