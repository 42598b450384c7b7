title: A crash after a flushed widening is recovered at the widened file's length
rules: [FAULT-2, LATE-4]
needs: [crash_recovery]
config: { append: true, on_unknown_field: widen }
existing:
  out.csv: ["id,t\n", { repeat: 100, from: 100, text: "{n},old-row\n" }] # 1205 bytes
steps:
  # The widened file takes 1324 bytes, and can then reach "201,torn,sil".
  - { open: {}, file_limit: 1336, at_limit: kill }
  - write: [{ id: 200, t: wide, tier: gold }]
  - flush
  - write: [{ id: 201, t: torn, tier: silver }]
  - flush
  - close
  - open: {}
  - write: [{ id: 300, t: next-run }]
  - close
expect:
  out.csv: { acknowledged: true }
