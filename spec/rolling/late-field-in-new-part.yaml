title: A new part does not let a late field in under error
rules: [ROLL-2, LATE-3]
config: { path: out, on_unknown_field: error, rolling: { max_records_per_file: 1 } }
steps:
  - write: [{ id: 1 }]
  - { write: [{ id: 2, tier: gold }], error: { mentions: [tier] } }
  - write: [{ id: 3 }]
  - close
expect:
  "out/*": { parts: ["id\n1\n", "id\n3\n"] }
