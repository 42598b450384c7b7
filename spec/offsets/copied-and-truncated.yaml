title: Rows that reached the copy are given before those of the truncated file
rules: [OFFSET-5]
config: { source: csv, offsets: true }
existing:
  in.csv: "a\n1\n"
steps:
  - read: [{ a: "1" }]
  - close
  - put: { in.csv.1: "a\n1\n2\n", in.csv: "a\n3\n" }
  - open: {}
  - read: [{ a: "2" }, { a: "3" }]
  - close
  - open: {}
  - read: []
  - close
