title: One batch fills several parts, each with its header
rules: [ROLL-1, ROLL-2]
config: { path: out, rolling: { max_records_per_file: 2 } }
no_other_files: true
steps:
  - write: [{ id: 1 }, { id: 2 }, { id: 3 }, { id: 4 }, { id: 5 }]
  - close
expect:
  "out/*": { parts: ["id\n1\n2\n", "id\n3\n4\n", "id\n5\n"] }
