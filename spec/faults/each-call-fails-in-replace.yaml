title: A replace leaves the old file or the whole new one, whichever call failed
rules: [FAULT-8, FAULT-7, FAULT-3]
needs: [atomic_replace]
existing:
  out.csv: "id,t\n0,old-row\n"
steps:
  - { open: {}, fail_each: [open, write, sync, rename, truncate, remove] }
  - write: [{ id: 1, t: row-1 }, { id: 2, t: row-2 }]
  - write: [{ id: 3, t: row-3 }]
  - close
expect:
  out.csv: { acknowledged: true }
