title: A new gzip member gives its rows
rules: [OFFSET-2]
config: { source: csv, offsets: true, path: in.csv.gz }
existing:
  in.csv.gz: { gzip: ["a\n1\n"] }
steps:
  - read: [{ a: "1" }]
  - close
  - put: { in.csv.gz: { gzip: ["a\n1\n", "2\n"] } }
  - open: {}
  - read: [{ a: "2" }]
  - close
