category: general
tags: [architecture, c4, context, containers, components]
parameters:
  level: {type: choice, choices: [context, containers, components], required: true}
  system: {type: text, required: true}
  description: {type: text}
  people:
    type: nodes
    fields:
      description: {type: text}
      uses: {type: items, fields: {to: {type: text}, technology: {type: text}}}
  containers:
    type: nodes
    fields:
      description: {type: text}
      uses: {type: items, fields: {to: {type: text}, technology: {type: text}}}
      components:
        type: nodes
        fields:
          description: {type: text}
          uses: {type: items, fields: {to: {type: text}, technology: {type: text}}}
  external:
    type: nodes
    fields:
      description: {type: text}
      uses: {type: items, fields: {to: {type: text}, technology: {type: text}}}
languages:
  en:
    title: C4 Model
    description: One system at three levels, as its context, its containers or their components.
    help:
      level: "`context` draws the system as one box, `containers` opens it, and `components` opens those too."
      system: Its name.
      description: What it is for.
      people: "Who uses it. `uses` maps what each one uses to what for, or to `{to: ..., technology: ...}`."
      containers: Its applications and stores, each with a `technology`, what it `uses`, and any `components`.
      external: The systems around it. They may have `uses` too.
    labels:
      person: Person
      system: Software system
      container: Container
      component: Component
      external: External system
    defaults:
      level: containers
      system: System
      people:
        - User: {uses: {Web app: uses}}
      containers:
        - Web app: {uses: {Database: reads and writes}}
        - Database: {kind: database}
    example: |
      title: The library
      params:
        level: containers
        system: Library
        description: Lends books
        people:
          Reader:
            description: Holds a library card
            uses: {Catalogue: {to: reserves books, technology: HTTPS}}
        containers:
          Catalogue:
            technology: React
            uses: {Loans: {to: calls, technology: JSON}}
          Lending API:
            technology: Django
            components:
              Loans: {description: Lends and renews, uses: {Records: stores}}
              Reminders: {description: Finds late books, uses: {Records: reads, Mail: sends}}
          Records: {kind: database, technology: PostgreSQL}
        external:
          Mail: Delivers reminders
  zh:
    title: C4 模型
    description: 同一个系统的三个层次：系统上下文、容器和组件。
    help:
      level: "`context` 把系统画成一个方框，`containers` 展开系统，`components` 再展开各个容器。"
      system: 系统的名称。
      description: 系统的用途。
      people: "使用者。`uses` 列出使用对象及用途，也可以写成 `{to: ..., technology: ...}`。"
      containers: 系统的应用和存储，各自可以有 `technology`、`uses` 和 `components`。
      external: 周边的外部系统，同样可以有 `uses`。
    labels:
      person: 人员
      system: 软件系统
      container: 容器
      component: 组件
      external: 外部系统
    defaults:
      level: containers
      system: 系统
      people:
        - 用户: {uses: {网页应用: 使用}}
      containers:
        - 网页应用: {uses: {数据库: 读写}}
        - 数据库: {kind: database}
    example: |
      title: 医院挂号
      params:
        language: zh
        level: containers
        system: 挂号系统
        description: 预约门诊
        people:
          患者:
            description: 持有就诊卡
            uses: {小程序: {to: 预约挂号, technology: HTTPS}}
        containers:
          小程序:
            technology: Vue
            uses: {预约: {to: 调用, technology: JSON}}
          挂号服务:
            technology: Spring Boot
            components:
              预约: {description: 锁定号源, uses: {号源库: 写入}}
              提醒: {description: 就诊前通知, uses: {号源库: 读取, 短信平台: 发送}}
          号源库: {kind: database, technology: MySQL}
        external:
          短信平台: 送达就诊提醒
