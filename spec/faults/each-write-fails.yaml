title: A run that succeeds has its rows, whichever write failed
rules: [FAULT-7, FAULT-1]
steps:
  - { open: {}, fail_each: [write] }
  - write: [{ id: 1, t: row-1 }, { id: 2, t: row-2 }]
  - write: [{ id: 3, t: row-3 }]
  - close
expect:
  out.csv: { acknowledged: true }
