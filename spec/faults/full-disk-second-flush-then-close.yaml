title: After a good flush and a failed one, a close does not succeed without the lost rows
rules: [FAULT-1, FLUSH-2]
steps:
  - { open: {}, file_limit: 2000, at_limit: continue }
  - write: [{ id: 1, t: flushed }]
  - flush
  - write_json: { repeat: 100, from: 1000, text: '{"id":{n},"t":"new row {n} of a large batch"}' }
  - flush
  - close
expect:
  out.csv: { acknowledged: true }
