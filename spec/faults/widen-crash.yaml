title: A crash in the middle of a widening loses no old row, and the next run can widen
rules: [FAULT-3, FAULT-2, LATE-4]
needs: [crash_recovery]
config: { append: true, on_unknown_field: widen }
existing:
  out.csv: ["id,t\n", { repeat: 100, from: 100, text: "{n},old-row\n" }] # 1205 bytes
steps:
  - { open: {}, file_limit: 600, at_limit: kill }
  - write: [{ id: 200, t: wide, tier: gold }]
  - flush
  - close
  - open: {}
  - write: [{ id: 300, t: next-run, zone: west }]
  - close
expect:
  out.csv: { acknowledged: true }
