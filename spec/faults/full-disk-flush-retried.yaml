title: A second flush and a close do not succeed without the rows that the first flush lost
rules: [FAULT-1]
config: { append: true }
existing:
  out.csv: ["id,t\n", { repeat: 100, from: 100, text: "{n},old-row\n" }] # 1205 bytes
steps:
  - { open: {}, file_limit: 1226, at_limit: continue }
  - write: [{ id: 200, t: first-new }, { id: 201, t: second-new }]
  - flush
  - flush
  - close
expect:
  out.csv: { acknowledged: true }
