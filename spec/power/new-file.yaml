title: A new file outlasts a power cut once its run has closed
rules: [POWER-1, FLUSH-1]
steps:
  - { open: {}, power_cut: ext4 }
  - write: [{ id: 1, t: row-1 }, { id: 2, t: row-2 }]
  - write: [{ id: 3, t: row-3 }]
  - close
expect:
  out.csv: { acknowledged: true }
