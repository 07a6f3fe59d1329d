# Reviews of diagrams, written by Linework. Commit this file.
format: 1
drawings:
  flow.mmd:
    decisions:
    - decision: passed
      hash: 14df36a4f548349636423a2a5497d474
      by: Ada
      kind: person
      at: '2027-01-02T09:05:50Z'
    - decision: needs_revision
      hash: 14df36a4f548349636423a2a5497d474
      by: Bot
      kind: agent
      at: '2027-01-02T09:05:50Z'
      notes: Vague labels
    rejections: 1
    rejected:
    - 14df36a4f548349636423a2a5497d474
    comments:
    - text: Say what starts
      by: Bot
      kind: agent
      at: '2027-01-02T09:05:50Z'
      id: 1
      ids:
      - a
      resolved: true
      replies:
      - text: Left as it is
        by: Bot
        kind: agent
        at: '2027-01-02T09:05:50Z'
  index.md#pair:
    decisions:
    - decision: passed
      hash: d735f819826af58d5b35cf6fb578a41e
      by: Ada
      kind: person
      at: '2027-01-02T09:05:50Z'
  moved.diagram.yaml:
    decisions:
    - decision: passed
      hash: ec244153ff6e39980c36d5f6b6572dad
      by: Ada
      kind: person
      at: '2027-01-02T09:05:50Z'
  sketch.excalidraw:
    decisions:
    - decision: passed
      hash: cbbaa3cdfd3de1295bbfa4a650349e0b
      by: Ada
      kind: person
      at: '2027-01-02T09:05:50Z'
