title: A refused batch leaves no row between the old and the new ones
rules: [BATCH-5, APPEND-1]
config: { append: true }
existing:
  out.csv: "a\n1\n"
steps:
  - write: [{ a: 2 }]
  - write: [{ a: 3 }, true]
    error: true
  - write: [{ a: 4 }]
  - close
expect:
  out.csv: "a\n1\n2\n4\n"
