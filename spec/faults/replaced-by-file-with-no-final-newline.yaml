title: A file of the torn length with no final line ending, put in place after a crash, keeps its last row
rules: [FAULT-4, APPEND-1]
needs: [crash_recovery]
config: { append: true }
existing:
  out.csv: ["id,t\n", { repeat: 100, from: 100, text: "{n},old-row\n" }] # 1205 bytes
steps:
  - { open: {}, file_limit: 1226, at_limit: kill }
  - write: [{ id: 200, t: first-new }, { id: 201, t: second-new }]
  - close
  - put: { out.csv: ["id,t\n", { repeat: 101, from: 500, text: "{n},another\n" }, "999,whole"] }
  - open: {}
  - write: [{ id: 300, t: next-run }]
  - close
expect:
  out.csv: ["id,t\n", { repeat: 101, from: 500, text: "{n},another\n" }, "999,whole\n300,next-run\n"]
