title: A longer file put in place after a crash is not cut
rules: [FAULT-4, APPEND-1]
needs: [crash_recovery]
config: { append: true }
existing:
  out.csv: ["id,t\n", { repeat: 100, from: 100, text: "{n},old-row\n" }] # 1205 bytes
steps:
  - { open: {}, file_limit: 1226, at_limit: kill }
  - write: [{ id: 200, t: first-new }, { id: 201, t: second-new }]
  - close
  - put: { out.csv: ["id,t\n", { repeat: 150, from: 500, text: "{n},another\n" }] }
  - open: {}
  - write: [{ id: 300, t: next-run }]
  - close
expect:
  out.csv: ["id,t\n", { repeat: 150, from: 500, text: "{n},another\n" }, "300,next-run\n"]
