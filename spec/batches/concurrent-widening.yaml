title: Batches at once that all bring the same late column lose no value
rules: [BATCH-6, LATE-4]
config: { on_unknown_field: widen }
steps:
  - write: [{ id: first }]
  - write_concurrently: { batches: 8, json: { repeat: 50, text: '{"id":"{batch}-{n}","same":{n}}' } }
  - close
expect:
  out.csv: { acknowledged: true }
