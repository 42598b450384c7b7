title: A second run in the same second follows the first
rules: [ROLL-5]
config: { path: out, rolling: { max_records_per_file: 2 } }
steps:
  - write: [{ id: 1 }, { id: 2 }, { id: 3 }]
  - close
  - open: {}
  - write: [{ id: 4 }, { id: 5 }, { id: 6 }]
  - close
expect:
  "out/*": { parts: ["id\n1\n2\n", "id\n3\n", "id\n4\n5\n", "id\n6\n"] }
