title: Under `read_rest` an edited file gives the rows after those that were read
rules: [OFFSET-3]
config: { source: csv, offsets: true, on_rewrite: read_rest }
existing:
  in.csv: "a\n1\n2\n"
steps:
  - read: [{ a: "1" }, { a: "2" }]
  - close
  - put: { in.csv: "a\n1\n22\n3\n" }
  - open: {}
  - read: [{ a: "3" }]
  - close
  - put: { in.csv: "a\n1\n22\n3\n4\n" }
  - open: {}
  - read: [{ a: "4" }]
  - close
