title: With no limit, a run is one part
rules: [ROLL-1]
config: { path: out, rolling: { max_records_per_file: 0 } }
steps:
  - write: [{ id: 1 }, { id: 2 }]
  - write: [{ id: 3 }]
  - close
expect:
  "out/*": { parts: ["id\n1\n2\n3\n"] }
