title: The last row of a complete gzip member is not held back
rules: [OFFSET-4]
config: { source: csv, offsets: true, path: in.csv.gz }
existing:
  in.csv.gz: { gzip: ["a\n1\n2"] }
steps:
  - read: [{ a: "1" }, { a: "2" }]
  - close
  - open: {}
  - read: []
  - close
