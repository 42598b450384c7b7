title: The run after a power cut in a gzip append finds only whole members
rules: [POWER-3]
needs: [crash_recovery]
config: { path: out.csv.gz, append: true }
existing:
  out.csv.gz: { gzip: ["id,t\n0,old-row\n"] }
steps:
  - { open: {}, power_cut: ext4 }
  - write: [{ id: 1, t: row-1 }, { id: 2, t: row-2 }]
  - close
  - open: { append: true }
  - write: [{ id: 9, t: row-9 }]
  - close
expect:
  out.csv.gz: { acknowledged: true }
