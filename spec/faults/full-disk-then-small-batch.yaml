title: A small batch that would fit does not let a flush succeed without the accepted large one
rules: [FAULT-1]
config: { append: true }
existing:
  out.csv: ["id,t\n", { repeat: 100, from: 100, text: "{n},old-row\n" }] # 1205 bytes
steps:
  - { open: {}, file_limit: 1305, at_limit: continue }
  - write_json: { repeat: 15, from: 1000, text: '{"id":{n},"t":"new row {n} of a large batch"}' }
  - flush
  - write: [{ id: 200, t: small }]
  - flush
  - close
expect:
  out.csv: { acknowledged: true }
