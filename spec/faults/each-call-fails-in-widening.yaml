title: A widening keeps every flushed row, whichever call failed
rules: [FAULT-8, FAULT-7, FAULT-3]
needs: [atomic_replace]
config: { on_unknown_field: widen }
steps:
  - { open: {}, fail_each: [open, write, sync, rename, truncate, remove] }
  - write: [{ id: 1, t: row-1 }, { id: 2, t: row-2 }]
  - flush
  - write: [{ id: 3, t: row-3, tier: gold }]
  - close
expect:
  out.csv: { acknowledged: true }
