title: A bad record in a later part keeps the whole batch out
rules: [ROLL-7, BATCH-3]
config: { path: out, rolling: { max_records_per_file: 2 } }
steps:
  - write: [{ id: 1 }]
  - { write: [{ id: 2 }, { id: 3 }, { id: 4 }, 5], error: true }
  - write: [{ id: 6 }]
  - close
expect:
  "out/*": { parts: ["id\n1\n6\n"] }
