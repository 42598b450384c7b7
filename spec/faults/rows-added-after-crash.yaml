title: Rows that someone adds behind a torn tail are kept
rules: [FAULT-4]
needs: [crash_recovery]
config: { append: true }
existing:
  out.csv: ["id,t\n", { repeat: 100, from: 100, text: "{n},old-row\n" }] # 1205 bytes
steps:
  - { open: {}, file_limit: 1226, at_limit: kill }
  - write: [{ id: 200, t: first-new }, { id: 201, t: second-new }]
  - close
  - put: { out.csv: ["id,t\n", { repeat: 100, from: 100, text: "{n},old-row\n" }, "200,first-new\n201,sec\n250,added by hand\n"] }
  - open: {}
  - write: [{ id: 300, t: next-run }]
  - close
expect:
  out.csv: ["id,t\n", { repeat: 100, from: 100, text: "{n},old-row\n" }, "200,first-new\n201,sec\n250,added by hand\n300,next-run\n"]
