title: A torn tail that someone has replaced with a row of their own is kept
rules: [FAULT-4]
needs: [crash_recovery]
config: { append: true }
existing:
  out.csv: ["id,t\n", { repeat: 100, from: 100, text: "{n},old-row\n" }] # 1205 bytes
steps:
  - { open: {}, file_limit: 1226, at_limit: kill }
  - write: [{ id: 200, t: first-new }, { id: 201, t: second-new }]
  - close
  - put: { out.csv: ["id,t\n", { repeat: 100, from: 100, text: "{n},old-row\n" }, "250,mended\n"] }
  - open: {}
  - write: [{ id: 300, t: next-run }]
  - close
expect:
  out.csv: ["id,t\n", { repeat: 100, from: 100, text: "{n},old-row\n" }, "250,mended\n300,next-run\n"]
