title: A run with no record leaves no part
rules: [ROLL-1]
config: { path: out, rolling: { max_records_per_file: 2 } }
steps:
  - write: []
  - flush
  - close
expect:
  "out/*": { parts: [] }
