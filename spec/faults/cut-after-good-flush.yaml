title: Recovery goes back to the last flush, not to the start of the run
rules: [FAULT-2, FLUSH-1]
needs: [crash_recovery]
config: { append: true }
existing:
  out.csv: ["id,t\n", { repeat: 100, from: 100, text: "{n},old-row\n" }] # 1205 bytes
steps:
  # The flushed row takes 12 bytes, and the file can then reach "201,sec".
  - { open: {}, file_limit: 1238, at_limit: kill }
  - write: [{ id: 99, t: flushed! }]
  - flush
  - write: [{ id: 200, t: first-new }, { id: 201, t: second-new }]
  - flush
  - close
  - open: {}
  - write: [{ id: 300, t: next-run }]
  - close
expect:
  out.csv: { acknowledged: true }
