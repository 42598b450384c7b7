title: An error in the middle of a large batch is reported by the write or a later call
rules: [FAULT-1]
steps:
  - { open: {}, file_limit: 20000 }
  - write_json: { repeat: 6000, from: 1000, text: '{"id":{n},"t":"new row {n} of a large batch"}' }
  - close
expect:
  out.csv: { acknowledged: true }
