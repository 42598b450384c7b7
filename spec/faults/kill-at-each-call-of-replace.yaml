title: A kill before any call of a replace leaves the old file or the whole new one
rules: [FAULT-3]
needs: [atomic_replace]
existing:
  out.csv: "id,t\n0,old-row\n"
steps:
  - { open: {}, kill_at_each_call: true }
  - write: [{ id: 1, t: row-1 }, { id: 2, t: row-2 }]
  - write: [{ id: 3, t: row-3 }]
  - close
expect:
  out.csv: { acknowledged: true }
