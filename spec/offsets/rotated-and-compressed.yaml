title: A rotated file is finished although it was compressed
rules: [OFFSET-5]
config: { source: csv, offsets: true }
existing:
  in.csv: "a\n1\n"
steps:
  - read: [{ a: "1" }]
  - close
  - put: { in.csv-20240131.gz: { gzip: ["a\n1\n2\n"] }, in.csv: "a\n3\n" }
  - open: {}
  - read: [{ a: "2" }, { a: "3" }]
  - close
