title: A pattern with an unknown placeholder is refused
rules: [ROLL-4]
config: { path: out, rolling: { file_name_pattern: "${topik}.csv" } }
must_refuse: true
steps:
  - write: [{ id: 1 }]
  - close
expect:
  "out/*": { parts: [] }
