title: A row torn by a full disk at close does not outlive the failed run and the next
rules: [FAULT-2]
needs: [crash_recovery]
config: { append: true }
existing:
  out.csv: ["id,t\n", { repeat: 100, from: 100, text: "{n},old-row\n" }] # 1205 bytes
steps:
  # The file can reach "201,sec".
  - { open: {}, file_limit: 1226 }
  - write: [{ id: 200, t: first-new }, { id: 201, t: second-new }]
  - close
  - open: {}
  - write: [{ id: 300, t: next-run }]
  - close
expect:
  out.csv: { acknowledged: true }
