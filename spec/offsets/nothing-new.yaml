title: A second run over the same file gives nothing
rules: [OFFSET-1]
config: { source: csv, offsets: true }
existing:
  in.csv: "a\n1\n2\n"
steps:
  - read: [{ a: "1" }, { a: "2" }]
  - close
  - open: {}
  - read: []
  - close
