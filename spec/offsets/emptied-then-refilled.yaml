title: A file that is seen empty while it is written again repeats nothing
rules: [OFFSET-3]
config: { source: csv, offsets: true }
existing:
  in.csv: "a\n1\n2\n"
steps:
  - read: [{ a: "1" }, { a: "2" }]
  - close
  - put: { in.csv: "" }
  - open: {}
  - read: []
  - close
  - put: { in.csv: "a\n" }
  - open: {}
  - read: []
  - close
  - put: { in.csv: "a\n1\n2\n3\n" }
  - open: {}
  - read: [{ a: "3" }]
  - close
