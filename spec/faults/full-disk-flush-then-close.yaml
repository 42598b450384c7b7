title: A close does not succeed without the rows that a failed flush of a new file lost
rules: [FAULT-1]
steps:
  - { open: {}, file_limit: 100, at_limit: continue }
  - write_json: { repeat: 20, from: 1000, text: '{"id":{n},"t":"new row {n} of a large batch"}' }
  - flush
  - close
expect:
  out.csv: { acknowledged: true }
