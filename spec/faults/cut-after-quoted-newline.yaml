title: A torn row that ends in a line break inside quotes is removed whole
rules: [FAULT-2]
needs: [crash_recovery]
config: { append: true }
existing:
  out.csv: ["id,t\n", { repeat: 100, from: 100, text: "{n},old-row\n" }] # 1205 bytes
steps:
  # The file can reach the second line break inside the quotes.
  - { open: {}, file_limit: 1220, at_limit: kill }
  - write: [{ id: 200, t: "one\n7,two\nthree" }]
  - flush
  - close
  - open: {}
  - write: [{ id: 300, t: next-run }]
  - close
expect:
  out.csv: { acknowledged: true }
