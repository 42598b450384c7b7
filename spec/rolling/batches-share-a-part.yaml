title: Batches do not decide where a part ends
rules: [ROLL-1]
config: { path: out, rolling: { max_records_per_file: 3 } }
steps:
  - write: [{ id: 1 }]
  - write: [{ id: 2 }]
  - write: [{ id: 3 }, { id: 4 }]
  - write: []
  - write: [{ id: 5 }, { id: 6 }, { id: 7 }]
  - close
expect:
  "out/*": { parts: ["id\n1\n2\n3\n", "id\n4\n5\n6\n", "id\n7\n"] }
