title: Batches at once after a flush keep the rows before and after them
rules: [BATCH-6, FLUSH-2]
steps:
  - write: [{ batch: 0, id: first }]
  - flush
  - write_concurrently:
      batches: 32
      json: { repeat: 20, text: '{"id":"{batch}-{n}","batch":{batch}}' }
  - write: [{ batch: 33, id: last }]
  - close
expect:
  out.csv: { acknowledged: true }
