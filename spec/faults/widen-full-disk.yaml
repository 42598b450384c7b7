title: A widening that runs out of room fails and loses no old row
rules: [FAULT-3, FAULT-1, LATE-4]
needs: [crash_recovery]
config: { append: true, on_unknown_field: widen }
existing:
  out.csv: ["id,t\n", { repeat: 100, from: 100, text: "{n},old-row\n" }] # 1205 bytes
steps:
  # The new row would fit, but the padded file would not.
  - { open: {}, file_limit: 1255 }
  - write: [{ id: 200, t: wide, tier: gold }]
  - flush
  - close
  - open: {}
  - write: [{ id: 300, t: next-run }]
  - close
expect:
  out.csv: { acknowledged: true }
