title: The folders that a run makes outlast a power cut, under POSIX
rules: [POWER-4]
config: { path: a/b/out.csv }
steps:
  - { open: {}, power_cut: posix }
  - write: [{ id: 1, t: row-1 }, { id: 2, t: row-2 }]
  - write: [{ id: 3, t: row-3 }]
  - close
expect:
  a/b/out.csv: { acknowledged: true }
