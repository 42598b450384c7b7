title: A failed write costs an appended file none of its rows
rules: [FAULT-7, FAULT-1]
config: { append: true }
existing:
  out.csv: "id,t\n0,old-row\n"
steps:
  - { open: {}, fail_each: [write] }
  - write: [{ id: 1, t: row-1 }, { id: 2, t: row-2 }]
  - write: [{ id: 3, t: row-3 }]
  - close
expect:
  out.csv: { acknowledged: true }
