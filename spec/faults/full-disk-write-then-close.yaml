title: A close does not succeed without the accepted rows that a later write lost
rules: [FAULT-1]
steps:
  - { open: {}, file_limit: 1000, at_limit: continue }
  - write_json: { repeat: 50, from: 1000, text: '{"id":{n},"t":"new row {n} of a small batch"}' }
  - write_json: { repeat: 3000, from: 2000, text: '{"id":{n},"t":"new row {n} of a large batch"}' }
  - close
expect:
  out.csv: { acknowledged: true }
