title: A last row that was held back is not lost with its file
rules: [OFFSET-4, OFFSET-3]
config: { source: csv, offsets: true }
existing:
  in.csv: "a\n1\n2"
steps:
  - read: [{ a: "1" }]
  - close
  - put: { in.csv: "a\n7\n" }
  - open: {}
  - read: [{ a: "2" }, { a: "7" }]
  - close
