title: A recovery that fails is finished by the run after it
rules: [FAULT-8, FAULT-2]
needs: [crash_recovery]
config: { append: true }
existing:
  out.csv: ["id,t\n", { repeat: 100, from: 100, text: "{n},old-row\n" }] # 1205 bytes
steps:
  # The file can reach "2,ro".
  - { open: {}, file_limit: 1217, at_limit: kill }
  - write: [{ id: 1, t: row-1 }, { id: 2, t: row-2 }]
  - close
  - { open: {}, fail_each: [open, truncate, remove] }
  - write: [{ id: 3, t: row-3 }]
  - close
  - open: { append: true }
  - write: [{ id: 9, t: row-9 }]
  - close
expect:
  out.csv: { acknowledged: true }
