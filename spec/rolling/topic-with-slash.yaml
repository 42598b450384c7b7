title: A topic with a slash makes no folder
rules: [ROLL-6]
config: { path: out, rolling: { topic: site/a, file_name_pattern: "${topic}.csv" } }
may_refuse: true
no_other_files: true
steps:
  - write: [{ id: 1 }]
  - close
expect:
  "out/*": { parts: ["id\n1\n"] }
