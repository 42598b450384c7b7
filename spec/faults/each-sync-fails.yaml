title: A run whose sync fails does not succeed without writing the rows again
rules: [FAULT-8, FAULT-1]
steps:
  - { open: {}, fail_each: [sync] }
  - write: [{ id: 1, t: row-1 }, { id: 2, t: row-2 }]
  - write: [{ id: 3, t: row-3 }]
  - close
expect:
  out.csv: { acknowledged: true }
