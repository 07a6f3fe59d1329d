category: ai
tags: [agent, memory, storage, llm]
parameters:
  short_term: {type: nodes}
  long_term: {type: nodes}
  model: {type: text, required: true}
  reflect: {type: flag}
languages:
  en:
    title: Memory Architecture
    description: What an agent writes to its short-term and long-term stores, and recalls into its context.
    help:
      short_term: Stores that last for one conversation.
      long_term: Stores that outlast it.
      model: What writes the reply.
      reflect: What the model learns is written back.
    labels:
      message: Message
      manager: Memory manager
      short_term: Short term
      long_term: Long term
      context: Build the context
      write: write
      recall: recall
      reflect: reflect
      reply: Reply
    defaults:
      short_term: [Conversation]
      long_term: [Facts, Episodes: {kind: vector-store}]
      model: Language model
    example: |
      title: A personal assistant's memory
      params:
        short_term: [Recent turns]
        long_term:
          - Preferences
          - Episodes: {kind: vector-store}
          - People: {kind: graph-store}
  zh:
    title: 记忆架构
    description: 智能体如何写入短期与长期记忆，又如何把它们召回到上下文。
    help:
      short_term: 只在一次对话中保留的存储。
      long_term: 跨对话保留的存储。
      model: 生成回复的模型。
      reflect: 把模型的反思写回记忆。
    labels:
      message: 消息
      manager: 记忆管理器
      short_term: 短期记忆
      long_term: 长期记忆
      context: 组装上下文
      write: 写入
      recall: 召回
      reflect: 反思
      reply: 回复
    defaults:
      short_term: [当前对话]
      long_term: [事实, 经历: {kind: vector-store}]
      model: 大语言模型
    example: |
      title: 客服机器人的记忆
      params:
        language: zh
        short_term: [当前会话]
        long_term:
          - 客户档案
          - 历史工单: {kind: vector-store}
        reflect: true
