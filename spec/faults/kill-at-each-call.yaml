title: A kill before any call of an append is recovered by the next run
rules: [FAULT-2]
needs: [crash_recovery]
config: { append: true }
existing:
  out.csv: "id,t\n0,old-row\n"
steps:
  - { open: {}, kill_at_each_call: true }
  - write: [{ id: 1, t: row-1 }, { id: 2, t: row-2 }]
  - flush
  - write: [{ id: 3, t: row-3 }, { id: 4, t: row-4 }]
  - close
  - open: { append: true }
  - write: [{ id: 9, t: row-9 }]
  - close
expect:
  out.csv: { acknowledged: true }
no_other_files: true
