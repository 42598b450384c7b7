title: After a failed first flush of a zstd file, no later call passes off a part as the whole
rules: [FAULT-1, COMP-2]
config: { path: out.csv.zst }
steps:
  - { open: {}, file_limit: 200, at_limit: continue }
  - write_json: { repeat: 3000, from: 1000, text: '{"id":{n},"t":"new row {n} of a large batch"}' }
  - flush
  - write: [{ id: 200, t: small }]
  - flush
  - close
expect:
  out.csv.zst: { acknowledged: true }
