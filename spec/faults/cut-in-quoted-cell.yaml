title: An open quote left by a crash does not make the next run refuse the file
rules: [FAULT-2]
needs: [crash_recovery]
config: { append: true }
existing:
  out.csv: ["id,t\n", { repeat: 100, from: 100, text: "{n},old-row\n" }] # 1205 bytes
steps:
  # The file can reach the comma inside the quotes.
  - { open: {}, file_limit: 1214, at_limit: kill }
  - write: [{ id: 200, t: "one, two" }]
  - flush
  - close
  - open: {}
  - write: [{ id: 300, t: next-run }]
  - close
expect:
  out.csv: { acknowledged: true }
