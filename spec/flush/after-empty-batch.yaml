title: An empty batch just before a flush does not hide the rows that are waiting
rules: [FLUSH-1, BATCH-2]
steps:
  - write: [{ id: 1 }]
  - write: []
  - flush
  - check: { out.csv: "id\n1\n" }
  - close
expect:
  out.csv: "id\n1\n"
