title: A crash that a replace has overtaken does not cut the file in a later append
rules: [FAULT-4, REPLACE-1]
needs: [crash_recovery]
config: { append: true }
existing:
  out.csv: ["id,t\n", { repeat: 100, from: 100, text: "{n},old-row\n" }] # 1205 bytes
steps:
  - { open: {}, file_limit: 1226, at_limit: kill }
  - write: [{ id: 200, t: first-new }, { id: 201, t: second-new }]
  - close
  - open: { append: false }
  - write_json: { repeat: 100, from: 1000, text: '{"id":{n},"t":"new row {n} of a large batch"}' }
  - close
  - open: {}
  - write: [{ id: 300, t: next-run }]
  - close
expect:
  out.csv: ["id,t\n", { repeat: 100, from: 1000, text: "{n},new row {n} of a large batch\n" }, "300,next-run\n"]
