title: A failed run leaves its flushed parts and no piece of the next
rules: [ROLL-3]
config: { path: out, rolling: { max_records_per_file: 2 } }
no_other_files: true
steps:
  - write: [{ id: 1 }, { id: 2 }]
  - flush
  - write: [{ id: 3 }]
  - abort
expect:
  "out/*": { parts: ["id\n1\n2\n"] }
