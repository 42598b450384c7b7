title: A last value that is still being written is given once, whole
rules: [OFFSET-4]
config: { source: csv, offsets: true }
existing:
  in.csv: "a\n1\n2"
steps:
  - read: [{ a: "1" }]
  - close
  - put: { in.csv: "a\n1\n23\n4\n" }
  - open: {}
  - read: [{ a: "23" }, { a: "4" }]
  - close
