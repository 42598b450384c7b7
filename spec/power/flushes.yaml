title: Each flush's rows outlast a power cut
rules: [POWER-1, FLUSH-1]
steps:
  - { open: {}, power_cut: ext4 }
  - write: [{ id: 1, t: row-1 }, { id: 2, t: row-2 }]
  - flush
  - write: [{ id: 3, t: row-3 }, { id: 4, t: row-4 }]
  - flush
  - write: [{ id: 5, t: row-5 }]
  - close
expect:
  out.csv: { acknowledged: true }
