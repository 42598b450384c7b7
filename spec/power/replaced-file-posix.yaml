title: A file that has been replaced does not come back after a power cut, under POSIX
rules: [POWER-4]
existing:
  out.csv: "id,t\n0,old-row\n"
steps:
  - { open: {}, power_cut: posix }
  - write: [{ id: 1, t: row-1 }, { id: 2, t: row-2 }]
  - write: [{ id: 3, t: row-3 }]
  - close
expect:
  out.csv: { acknowledged: true }
