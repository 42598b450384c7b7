title: A file that cannot be opened is not taken for a missing one
rules: [FAULT-8, FAULT-1]
config: { append: true }
existing:
  out.csv: "id,t\n0,old-row\n"
steps:
  - { open: {}, fail_each: [open, sync, rename, truncate, remove] }
  - write: [{ id: 1, t: row-1 }, { id: 2, t: row-2 }]
  - write: [{ id: 3, t: row-3 }]
  - close
expect:
  out.csv: { acknowledged: true }
