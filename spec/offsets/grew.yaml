title: Only the new rows of a grown file are given, even ones equal to old rows
rules: [OFFSET-2]
config: { source: csv, offsets: true }
existing:
  in.csv: "a\n1\n2\n"
steps:
  - read: [{ a: "1" }, { a: "2" }]
  - close
  - put: { in.csv: "a\n1\n2\n2\n3\n" }
  - open: {}
  - read: [{ a: "2" }, { a: "3" }]
  - close
