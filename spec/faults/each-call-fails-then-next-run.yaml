title: The next run finds only whole rows, whichever call failed
rules: [FAULT-8, FAULT-7, FAULT-2]
needs: [crash_recovery]
config: { append: true }
existing:
  out.csv: "id,t\n0,old-row\n"
steps:
  - { open: {}, fail_each: [open, write, rename, remove] }
  - write: [{ id: 1, t: row-1 }, { id: 2, t: row-2 }]
  - close
  - open: { append: true }
  - write: [{ id: 9, t: row-9 }]
  - close
expect:
  out.csv: { acknowledged: true }
no_other_files: true
