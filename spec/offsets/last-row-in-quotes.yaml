title: A line ending inside an open quote does not end the last row
rules: [OFFSET-4]
config: { source: csv, offsets: true }
existing:
  in.csv: "a\n1\n\"2\n"
steps:
  - read: [{ a: "1" }]
  - close
  - put: { in.csv: "a\n1\n\"2\n2\"\n" }
  - open: {}
  - read: [{ a: "2\n2" }]
  - close
