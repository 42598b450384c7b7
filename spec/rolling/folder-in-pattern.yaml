title: A pattern cannot lead out of the folder
rules: [ROLL-4, ROLL-6]
config: { path: out, rolling: { file_name_pattern: "../p.csv" } }
must_refuse: true
steps:
  - write: [{ id: 1 }]
  - close
expect:
  "**/*.csv": { parts: [] }
