title: A full disk after a good flush is reported, and the flushed rows stay
rules: [FAULT-1, FLUSH-1]
steps:
  - { open: {}, file_limit: 2000 }
  - write: [{ id: 1, t: flushed }]
  - flush
  - write_json: { repeat: 100, from: 1000, text: '{"id":{n},"t":"new row {n} of a large batch"}' }
  - flush
  - close
expect:
  out.csv: { acknowledged: true }
