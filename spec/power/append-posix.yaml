title: Appended rows and the old ones outlast a power cut, under POSIX
rules: [POWER-4]
config: { append: true }
existing:
  out.csv: "id,t\n0,old-row\n"
steps:
  - { open: {}, power_cut: posix }
  - write: [{ id: 1, t: row-1 }, { id: 2, t: row-2 }]
  - write: [{ id: 3, t: row-3 }]
  - close
expect:
  out.csv: { acknowledged: true }
