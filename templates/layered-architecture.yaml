category: general
tags: [architecture, layers, system]
parameters:
  layers:
    type: items
    required: true
    fields:
      nodes: {type: nodes, fields: {uses: {type: list}}}
languages:
  en:
    title: Layered Architecture
    description: A system as a stack of layers, each resting on the one below.
    help:
      layers: From the top down, each with its nodes. Give nodes `uses` for arrows between nodes in place of those between layers.
    defaults:
      layers:
        Presentation: [Web app, Mobile app]
        Application: [API, Workers]
        Data: [Database: {kind: database}, Cache: {kind: memory}]
    example: |
      title: Online shop
      params:
        layers:
          Channels: [Storefront, Mobile app, Back office]
          Interfaces: [REST API, GraphQL, Webhooks]
          Domain: [Catalogue, Orders, Payments]
          Storage:
            - PostgreSQL: {kind: database}
            - Redis: {kind: memory}
            - Kafka: {kind: queue}
  zh:
    title: 分层架构
    description: 把系统画成自上而下的若干层，每层依赖下一层。
    help:
      layers: 自上而下的各层及其节点。给节点加上 `uses`，箭头就画在节点之间而不是层之间。
    defaults:
      layers:
        表现层: [网页应用, 移动应用]
        应用层: [接口, 后台任务]
        数据层: [数据库: {kind: database}, 缓存: {kind: memory}]
    example: |
      title: 在线商城
      params:
        language: zh
        layers:
          接入层: [商城网站, 小程序, 运营后台]
          业务层: [商品, 订单, 支付, 物流]
          数据层:
            - MySQL: {kind: database}
            - Redis: {kind: memory}
            - RocketMQ: {kind: queue}
