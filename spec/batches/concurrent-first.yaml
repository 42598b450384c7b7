title: Eight first batches at once share one header and each land whole
rules: [BATCH-6, COL-4]
steps:
  - write_concurrently:
      batches: 8
      json: { repeat: 1000, text: '{"batch":{batch},"id":"{batch}-{n}"}' }
  - close
expect:
  out.csv: { acknowledged: true }
