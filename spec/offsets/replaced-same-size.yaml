title: A file of the same size with other rows is a new one
rules: [OFFSET-3]
config: { source: csv, offsets: true }
existing:
  in.csv: "a\n1\n2\n"
steps:
  - read: [{ a: "1" }, { a: "2" }]
  - close
  - put: { in.csv: "a\n7\n8\n" }
  - open: {}
  - read: [{ a: "7" }, { a: "8" }]
  - close
