category: general
tags: [architecture, cloud, deployment, aws, azure, gcp]
parameters:
  provider: {type: choice, choices: [aws, azure, gcp, generic]}
  region: {type: text, required: true}
  zones: {type: list, required: true}
  users: {type: text}
  cdn: {type: text}
  files: {type: text}
  balancer: {type: text}
  services: {type: nodes, required: true}
  database: {type: text}
  managed: {type: nodes}
languages:
  en:
    title: Cloud Deployment
    description: Services and a replicated database in two zones, behind a load balancer.
    help:
      provider: Picks the icons. `azure` and `gcp` need the extra `icons`.
      region: The frame around the network and the managed services.
      zones: Each gets a copy of the services and of the database.
      users: Who calls it.
      cdn: The first stop, outside the region.
      files: The store that the CDN serves files from.
      balancer: It spreads requests over the zones.
      services: What runs in each zone, in the order of a request. Each may have a `count` and an `icon`.
      database: The first zone has the primary, and the others a standby.
      managed: The provider's services that are used from the network, each with its `icon`.
    labels: {network: Private network, primary: primary, standby: standby, replicates: replicates}
    defaults:
      provider: aws
      region: Region
      zones: [Zone A, Zone B]
      users: Users
      cdn: CDN
      balancer: Load balancer
      services: [App]
      database: Database
    example: |
      title: Ticket sales in two zones
      params:
        region: eu-west-1
        zones: [eu-west-1a, eu-west-1b]
        users: Fans
        files: Seat maps
        services:
          Box office: {count: 3}
        database: Tickets
  zh:
    title: 云上部署
    description: 负载均衡之后，部署在两个可用区的服务和主备数据库。
    help:
      provider: 决定所用的图标；`azure` 和 `gcp` 需要安装 `icons` 扩展。
      region: 地域，框住专有网络和托管服务。
      zones: 可用区，每个区各有一套服务和数据库。
      users: 访问者。
      cdn: 请求的第一站，位于地域之外。
      files: CDN 回源的文件存储。
      balancer: 把请求分发到各个可用区。
      services: 每个可用区里运行的服务，按请求经过的顺序排列；可以有 `count` 和 `icon`。
      database: 第一个可用区是主库，其余是备库。
      managed: 从网络中使用的托管服务，各自给出 `icon`。
    labels: {network: 专有网络, primary: 主库, standby: 备库, replicates: 同步}
    defaults:
      provider: aws
      region: 地域
      zones: [可用区 A, 可用区 B]
      users: 用户
      cdn: CDN
      balancer: 负载均衡
      services: [应用]
      database: 数据库
    example: |
      title: 双可用区的在线课堂
      params:
        language: zh
        region: 宁夏
        users: 学生
        files: 课程视频
        services:
          课堂服务: {count: 3}
        database: 课程库
