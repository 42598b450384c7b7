title: Flushed parts outlast a power cut, and the next run finds only whole ones
rules: [POWER-3, ROLL-3]
needs: [crash_recovery]
config: { path: out, rolling: { max_records_per_file: 2 } }
steps:
  - { open: {}, power_cut: ext4 }
  - write: [{ id: 1, t: row-1 }, { id: 2, t: row-2 }, { id: 3, t: row-3 }]
  - flush
  - write: [{ id: 4, t: row-4 }]
  - close
  - open: {}
  - write: [{ id: 9, t: row-9 }]
  - close
expect:
  out: { acknowledged: true }
