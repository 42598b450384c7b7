title: A late field widens the open part, and no finished one
rules: [ROLL-2, ROLL-3, LATE-4]
config: { path: out, on_unknown_field: widen, rolling: { max_records_per_file: 2 } }
steps:
  - write: [{ a: 1 }, { a: 2 }, { a: 3 }]
  - write: [{ b: 4 }, { a: 5 }]
  - close
expect:
  "out/*": { parts: ["a\n1\n2\n", "a,b\n3,\n,4\n", "a,b\n5,\n"] }
