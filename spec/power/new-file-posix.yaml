title: A new file outlasts a power cut once its run has closed, under POSIX
rules: [POWER-4]
steps:
  - { open: {}, power_cut: posix }
  - write: [{ id: 1, t: row-1 }, { id: 2, t: row-2 }]
  - write: [{ id: 3, t: row-3 }]
  - close
expect:
  out.csv: { acknowledged: true }
