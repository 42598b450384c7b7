title: Each flush's gzip member outlasts a power cut, trailer and all
rules: [POWER-1, FLUSH-1]
config: { path: out.csv.gz }
steps:
  - { open: {}, power_cut: ext4 }
  - write: [{ id: 1, t: row-1 }, { id: 2, t: row-2 }]
  - flush
  - write: [{ id: 3, t: row-3 }, { id: 4, t: row-4 }]
  - close
expect:
  out.csv.gz: { acknowledged: true }
