title: A new file is read under its own header
rules: [OFFSET-3]
config: { source: csv, offsets: true }
existing:
  in.csv: "a\n1\n"
steps:
  - read: [{ a: "1" }]
  - close
  - put: { in.csv: "b\n1\n2\n" }
  - open: {}
  - read: [{ b: "1" }, { b: "2" }]
  - close
