title: A file that an append creates outlasts a power cut, under POSIX
rules: [POWER-4]
config: { append: true }
steps:
  - { open: {}, power_cut: posix }
  - write: [{ id: 1, t: row-1 }, { id: 2, t: row-2 }]
  - write: [{ id: 3, t: row-3 }]
  - close
expect:
  out.csv: { acknowledged: true }
