# Reviews of diagrams, written by Linework. Commit this file.
format: 1
drawings:
  a.excalidraw:
    decisions:
    - decision: passed
      hash: e4bc5e384b091393e34aa17c51274a26
      by: Ada
      kind: person
      at: '2027-01-02T14:56:16Z'
  index.md#d:
    decisions:
    - decision: needs_revision
      hash: ed1bab3ad8ab0ee25d1c481720dfd2e1
      by: Bot
      kind: agent
      at: '2027-01-02T14:56:16Z'
    rejections: 1
    rejected:
    - ed1bab3ad8ab0ee25d1c481720dfd2e1
    comments:
    - text: Name it
      by: Bot
      kind: agent
      at: '2027-01-02T14:56:16Z'
      id: 1
      ids:
      - a
