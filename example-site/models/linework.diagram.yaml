# Linework itself. The pictures in architecture.md are views of this file.
nodes:
  person: {label: Person, kind: user}
  agent: {label: Agent, kind: agent}
  files: {label: Files and fences, kind: document, description: In the docs folder}
  history: {label: History, kind: database, technology: SQLite, description: In .linework/}
  built: {label: Built site, kind: document}
groups:
  editing:
    label: Edit server
    technology: Starlette
    link: ../architecture.md#editing
    nodes:
      workbench: {label: Workbench, kind: service, technology: TypeScript}
      ways: {label: "MCP, HTTP, CLI", kind: api}
      tools: {label: Tool registry, kind: tool}
      rooms: {label: Rooms, kind: memory, technology: Yjs, description: One for each open diagram}
  site:
    label: Site build
    technology: MkDocs plugin
    link: ../architecture.md#publishing
    nodes:
      extension: {label: Markdown extension, description: Finds diagrams in a page}
      cache: {label: Cache, kind: database, description: Finished pictures}
      publisher: {label: Publisher, description: Keeps what pages show}
  pipeline:
    label: Pipeline
    technology: drawing.py
    link: ../architecture.md#the-pipeline
    nodes:
      read: {label: Read, description: "DiagramIR, Mermaid or a template"}
      measure: {label: Measure, description: Labels to boxes}
      layout: {label: Lay out, description: Boxes to places}
      notate: {label: Notate, description: Places to shapes}
      load: {label: Load, description: An Excalidraw file}
      scene: {label: Scene, kind: entity}
      validate: {label: Validate, description: Diagnostics}
      render: {label: Render, description: "SVG, PNG, viewer"}
edges:
  - person -> workbench -> tools
  - agent -> ways -> tools -> rooms
  - workbench <-> rooms: {technology: WebSocket}
  - rooms -> [history, files]: {flow: write}
  - tools -> read: previews
  - files -> extension
  - extension -> publisher -> built
  - extension <-> cache
  - extension -> read: draws
  - read -> measure -> layout -> notate -> scene
  - load -> scene -> [validate, render]
