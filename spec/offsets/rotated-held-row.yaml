title: A row that was held back comes whole from the rotated file
rules: [OFFSET-5, OFFSET-4]
config: { source: csv, offsets: true }
existing:
  in.csv: "a\n1\n2"
steps:
  - read: [{ a: "1" }]
  - close
  - put: { in.csv.1: "a\n1\n23\n", in.csv: "a\n4\n" }
  - open: {}
  - read: [{ a: "23" }, { a: "4" }]
  - close
