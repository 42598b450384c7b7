title: The run after a widening that died in mid-write leaves no temporary file
rules: [PATH-4, FAULT-3]
needs: [crash_recovery]
no_other_files: true
config: { append: true, on_unknown_field: widen }
existing:
  out.csv: ["id,t\n", { repeat: 100, from: 100, text: "{n},old-row\n" }] # 1205 bytes
steps:
  - { open: {}, file_limit: 1250, at_limit: kill }
  - write: [{ id: 200, t: wide, tier: gold }]
  - close
  - open: {}
  - write: [{ id: 300, t: next-run }]
  - close
expect:
  out.csv: { acknowledged: true }
