title: The run after a crashed append leaves no journal or lock file
rules: [PATH-4, FAULT-2]
needs: [crash_recovery]
config: { append: true }
existing:
  out.csv: ["id,t\n", { repeat: 100, from: 100, text: "{n},old-row\n" }] # 1205 bytes
steps:
  - { open: {}, file_limit: 1212, at_limit: kill }
  - write: [{ id: 200, t: first-new }, { id: 201, t: second-new }]
  - close
  - open: {}
  - write: [{ id: 300, t: next-run }]
  - close
expect:
  out.csv: { acknowledged: true }
no_other_files: true
