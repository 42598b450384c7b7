title: A rolling run that succeeds has every part, whichever call failed
rules: [FAULT-8, FAULT-7, ROLL-3]
config: { path: out, rolling: { max_records_per_file: 2 } }
steps:
  - { open: {}, fail_each: [open, write, sync, rename, truncate, remove] }
  - write: [{ id: 1, t: row-1 }, { id: 2, t: row-2 }, { id: 3, t: row-3 }]
  - close
expect:
  out: { acknowledged: true }
