title: The run after a power cut in a replace and its later flush finds only whole rows
rules: [POWER-3]
needs: [crash_recovery]
existing:
  out.csv: "id,t\n0,old-row\n"
steps:
  - { open: {}, power_cut: ext4 }
  - write: [{ id: 1, t: row-1 }, { id: 2, t: row-2 }]
  - flush
  - write: [{ id: 3, t: row-3 }, { id: 4, t: row-4 }]
  - close
  - open: { append: true }
  - write: [{ id: 9, t: row-9 }]
  - close
expect:
  out.csv: { acknowledged: true }
no_other_files: true
