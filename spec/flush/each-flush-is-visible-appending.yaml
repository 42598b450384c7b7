title: Each flush of an appending run is visible, and the missing line ending is added only once
rules: [FLUSH-1, FLUSH-2, APPEND-5]
config: { append: true }
existing:
  out.csv: "id\n1"
steps:
  - write: [{ id: 2 }]
  - flush
  - check: { out.csv: "id\n1\n2\n" }
  - write: [{ id: 3 }]
  - flush
  - check: { out.csv: "id\n1\n2\n3\n" }
  - close
expect:
  out.csv: "id\n1\n2\n3\n"
