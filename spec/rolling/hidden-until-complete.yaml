title: A part that is not complete is not there yet
rules: [ROLL-3]
config: { path: out, rolling: { max_records_per_file: 50000 } }
steps:
  - write_json: { repeat: 30000, text: '{"id":{n},"t":"0123456789012345678901234567890123456789"}' }
  - check: { "out/*": { parts: [] } }
  - abort
expect:
  "out/*": { parts: [] }
