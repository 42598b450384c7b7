title: Batches at once add to an existing file under its one header
rules: [BATCH-6, APPEND-1]
config: { append: true }
existing:
  out.csv: "batch,id\n0,old\n"
steps:
  - write_concurrently: { batches: 8, json: { repeat: 300, text: '{"id":"{batch}-{n}","batch":{batch}}' } }
  - close
expect:
  out.csv: { acknowledged: true }
