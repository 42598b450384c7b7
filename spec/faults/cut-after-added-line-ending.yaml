title: Recovery keeps an old last row that had no line ending before the crash
rules: [FAULT-4, FAULT-2, APPEND-5]
needs: [crash_recovery]
config: { append: true }
existing:
  out.csv: ["id,t\n", { repeat: 100, from: 100, text: "{n},old-row\n" }, "99,no-lf"] # 1213 bytes
steps:
  # The file can take a line ending and "200,fir".
  - { open: {}, file_limit: 1221, at_limit: kill }
  - write: [{ id: 200, t: first-new }, { id: 201, t: second-new }]
  - flush
  - close
  - open: {}
  - write: [{ id: 300, t: next-run }]
  - close
expect:
  out.csv: { acknowledged: true }
