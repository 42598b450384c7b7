title: A part that cannot be written fails the run, and does not appear
rules: [ROLL-3, FAULT-1]
config: { path: out, rolling: { max_records_per_file: 2 } }
steps:
  - { open: {}, file_limit: 20, must_refuse: true }
  - write: [{ id: "0123456789012345678901234567890123456789" }]
  - close
expect:
  "out/*": { parts: [] }
