category: ai
tags: [rag, retrieval, llm, data-flow]
parameters:
  sources: {type: nodes}
  ingestion: {type: nodes}
  indexes: {type: nodes, required: true}
  before_retrieval: {type: nodes}
  after_retrieval: {type: nodes}
  model: {type: text, required: true}
languages:
  en:
    title: RAG Pipeline
    description: Retrieval-augmented generation, from indexing the documents to answering a question.
    help:
      sources: Where the documents come from.
      ingestion: The steps from a source to the indexes.
      indexes: What is searched.
      before_retrieval: The steps from the question to the search.
      after_retrieval: The steps from the search to the model.
      model: What writes the answer.
    labels:
      indexing: Indexing
      answering: Answering
      question: Question
      retrieve: Retrieve
      answer: Answer
    defaults:
      sources: [Documents]
      ingestion: [Chunk, Embed]
      indexes: [Vector index]
      model: Language model
    example: |
      title: Support assistant
      params:
        sources: [Help centre, Past tickets]
        ingestion: [Chunk and embed]
        indexes:
          - Vector index: by meaning
          - Text index: {kind: database, description: by keyword}
        before_retrieval: [Rewrite the query]
        after_retrieval: [Rerank: keep the best five]
  zh:
    title: RAG 流水线
    description: 检索增强生成：从文档入库到回答问题。
    help:
      sources: 文档的来源。
      ingestion: 从来源到索引的各个步骤。
      indexes: 被检索的索引。
      before_retrieval: 从提问到检索的各个步骤。
      after_retrieval: 从检索到模型的各个步骤。
      model: 生成回答的模型。
    labels:
      indexing: 建立索引
      answering: 在线问答
      question: 提问
      retrieve: 检索
      answer: 回答
    defaults:
      sources: [文档]
      ingestion: [切分, 向量化]
      indexes: [向量索引]
      model: 大语言模型
    example: |
      title: 企业知识库问答
      params:
        language: zh
        sources: [产品手册, 内部百科]
        indexes: [向量库]
        after_retrieval: [重排序]
