title: A file of the same size is a new one if a byte differs
rules: [OFFSET-3]
config: { source: csv, offsets: true }
existing:
  in.csv: "a\n1\n2\n"
steps:
  - read: [{ a: "1" }, { a: "2" }]
  - close
  - put: { in.csv: "a\n1\n7\n" }
  - open: {}
  - read: [{ a: "1" }, { a: "7" }]
  - close
