title: A topic that climbs stays in the folder
rules: [ROLL-6]
config: { path: out, rolling: { topic: ../up } }
may_refuse: true
no_other_files: true
steps:
  - write: [{ id: 1 }]
  - close
expect:
  "out/*": { parts: ["id\n1\n"] }
