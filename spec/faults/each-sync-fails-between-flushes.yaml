title: A sync that succeeds after one that failed confirms nothing
rules: [FAULT-8, FAULT-1]
steps:
  - { open: {}, fail_each: [sync], after_error: continue }
  - write: [{ id: 1, t: row-1 }, { id: 2, t: row-2 }]
  - flush
  - write: [{ id: 3, t: row-3 }, { id: 4, t: row-4 }]
  - flush
  - write: [{ id: 5, t: row-5 }]
  - close
expect:
  out.csv: { acknowledged: true }
