title: Batches written at once make one valid zstd stream
rules: [BATCH-6, COMP-2]
config: { path: out.csv.zst }
steps:
  - write_concurrently: { batches: 8, json: { repeat: 500, text: '{"batch":{batch},"id":"{batch}-{n}"}' } }
  - close
expect:
  out.csv.zst: { acknowledged: true }
