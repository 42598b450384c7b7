title: An open or a rename that fails costs no flushed row
rules: [FAULT-8, FAULT-1]
existing:
  out.csv: "id,t\n0,old-row\n"
steps:
  - { open: {}, fail_each: [open, rename, truncate, remove], after_error: continue }
  - write: [{ id: 1, t: row-1 }, { id: 2, t: row-2 }]
  - flush
  - write: [{ id: 3, t: row-3 }, { id: 4, t: row-4 }]
  - close
expect:
  out.csv: { acknowledged: true }
