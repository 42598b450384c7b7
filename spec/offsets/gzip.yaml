title: A bookmark holds inside a gzip member
rules: [OFFSET-1]
config: { source: csv, offsets: true, path: in.csv.gz, checkpoint_records: 1 }
existing:
  in.csv.gz: { gzip: ["a\n1\n2\n", "3\n"] }
steps:
  - read_some: [{ a: "1" }]
  - abort
  - open: {}
  - read: [{ a: "2" }, { a: "3" }]
  - close
