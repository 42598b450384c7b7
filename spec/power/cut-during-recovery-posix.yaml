title: A power cut during a recovery is recovered from too, under POSIX
rules: [POWER-4]
needs: [crash_recovery]
config: { append: true }
existing:
  out.csv: ["id,t\n", { repeat: 100, from: 100, text: "{n},old-row\n" }] # 1205 bytes
steps:
  # The file can reach "2,ro".
  - { open: {}, file_limit: 1217, at_limit: kill }
  - write: [{ id: 1, t: row-1 }, { id: 2, t: row-2 }]
  - close
  - { open: {}, power_cut: posix }
  - write: [{ id: 3, t: row-3 }]
  - close
  - open: { append: true }
  - write: [{ id: 9, t: row-9 }]
  - close
expect:
  out.csv: { acknowledged: true }
