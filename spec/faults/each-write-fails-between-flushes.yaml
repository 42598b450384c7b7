title: No flush after a failed write succeeds with a row lost, torn or repeated
rules: [FAULT-7, FAULT-1]
steps:
  - { open: {}, fail_each: [write], after_error: continue }
  - write: [{ id: 1, t: row-1 }, { id: 2, t: row-2 }]
  - flush
  - write: [{ id: 3, t: row-3 }, { id: 4, t: row-4 }]
  - flush
  - write: [{ id: 5, t: row-5 }]
  - close
expect:
  out.csv: { acknowledged: true }
