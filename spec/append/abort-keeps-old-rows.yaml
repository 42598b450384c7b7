title: An aborted run keeps the old rows and its flushed ones
rules: [APPEND-1, FLUSH-1]
config: { append: true }
existing:
  out.csv: "id\n1\n2\n"
steps:
  - write: [{ id: 3 }]
  - flush
  - write: [{ id: 4 }]
  - abort
expect:
  out.csv: { acknowledged: true }
