title: Rows before a confirmed checkpoint outlast a power cut
rules: [POWER-1, FAULT-6]
steps:
  - { open: {}, power_cut: ext4 }
  - write: [{ id: 1, t: row-1 }, { id: 2, t: row-2 }]
  - checkpoint
  - close
expect:
  out.csv: { acknowledged: true }
