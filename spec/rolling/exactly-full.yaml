title: A run that ends on a full part leaves no empty one
rules: [ROLL-1]
config: { path: out, rolling: { max_records_per_file: 2 } }
no_other_files: true
steps:
  - write: [{ id: 1 }, { id: 2 }, { id: 3 }, { id: 4 }]
  - flush
  - close
expect:
  "out/*": { parts: ["id\n1\n2\n", "id\n3\n4\n"] }
