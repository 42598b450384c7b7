title: A flush makes the rows so far appear, and later rows go to a new part
rules: [ROLL-1, ROLL-3]
config: { path: out, rolling: { max_records_per_file: 5 } }
steps:
  - write: [{ id: 1 }]
  - flush
  - check: { "out/*": { parts: ["id\n1\n"] } }
  - write: [{ id: 2 }, { id: 3 }]
  - flush
  - flush
  - close
expect:
  "out/*": { parts: ["id\n1\n", "id\n2\n3\n"] }
