title: A byte order mark is not part of the first name, and is not written again after a flush
rules: [APPEND-3, FLUSH-2]
config: { append: true }
existing:
  out.csv: "\uFEFFid\n7\n"
steps:
  - write: [{ id: 8 }]
  - flush
  - write: [{ id: 9 }]
  - close
expect:
  out.csv: "\uFEFFid\n7\n8\n9\n"
