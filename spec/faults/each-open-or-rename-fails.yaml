title: A run that succeeds has its rows, whichever open or rename failed
rules: [FAULT-8, FAULT-1]
steps:
  - { open: {}, fail_each: [open, rename, truncate, remove] }
  - write: [{ id: 1, t: row-1 }, { id: 2, t: row-2 }]
  - write: [{ id: 3, t: row-3 }]
  - close
expect:
  out.csv: { acknowledged: true }
