title: The run after a kill goes on after the whole parts, and clears the rest
rules: [ROLL-3, ROLL-5]
config: { path: out, rolling: { max_records_per_file: 2 } }
needs: [crash_recovery]
no_other_files: true
steps:
  - write: [{ id: 1 }, { id: 2 }]
  - flush
  - write: [{ id: 3 }]
  - kill
  - open: {}
  - write: [{ id: 4 }]
  - close
expect:
  "out/*": { parts: ["id\n1\n2\n", "id\n4\n"] }
