title: An only row that was held back is not lost with its file
rules: [OFFSET-4]
config: { source: csv, offsets: true }
existing:
  in.csv: "a\n2"
steps:
  - read: []
  - close
  - put: { in.csv: "a\n7\n" }
  - open: {}
  - read: [{ a: "2" }, { a: "7" }]
  - close
