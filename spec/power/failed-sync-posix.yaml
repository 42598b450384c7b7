title: Rows that are confirmed after a failed sync or open outlast a power cut, under POSIX
rules: [POWER-4]
steps:
  - { open: {}, fail_each: [open, sync], after_error: continue, power_cut: posix }
  - write: [{ id: 1, t: row-1 }, { id: 2, t: row-2 }]
  - flush
  - write: [{ id: 3, t: row-3 }, { id: 4, t: row-4 }]
  - close
expect:
  out.csv: { acknowledged: true }
