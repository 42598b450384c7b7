title: A torn row is removed before the next run widens the file
rules: [FAULT-2, LATE-4]
needs: [crash_recovery]
config: { append: true, on_unknown_field: widen }
existing:
  out.csv: ["id,t\n", { repeat: 100, from: 100, text: "{n},old-row\n" }] # 1205 bytes
steps:
  - { open: {}, file_limit: 1226, at_limit: kill }
  - write: [{ id: 200, t: first-new }, { id: 201, t: second-new }]
  - close
  - open: {}
  - write: [{ id: 300, t: next-run, tier: gold }]
  - close
expect:
  out.csv: { acknowledged: true }
