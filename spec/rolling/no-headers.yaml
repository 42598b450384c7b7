title: Without headers, no part has one
rules: [ROLL-2]
config: { path: out, write_headers: false, rolling: { max_records_per_file: 2 } }
steps:
  - write: [{ id: 1 }, { id: 2 }, { id: 3 }]
  - close
expect:
  "out/*": { parts: ["1\n2\n", "3\n"] }
