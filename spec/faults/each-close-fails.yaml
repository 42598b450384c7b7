title: A close that fails is reported, if the rows were never synced
rules: [FAULT-8, FAULT-1]
steps:
  - { open: {}, fail_each: [close] }
  - write: [{ id: 1, t: row-1 }, { id: 2, t: row-2 }]
  - write: [{ id: 3, t: row-3 }]
  - close
expect:
  out.csv: { acknowledged: true }
