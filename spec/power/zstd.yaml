title: A zstd file outlasts a power cut, to the end of its frame
rules: [POWER-1, FLUSH-1]
config: { path: out.csv.zst }
steps:
  - { open: {}, power_cut: ext4 }
  - write: [{ id: 1, t: row-1 }, { id: 2, t: row-2 }]
  - write: [{ id: 3, t: row-3 }]
  - close
expect:
  out.csv.zst: { acknowledged: true }
