title: A gzip member that is still being written is no error
rules: [OFFSET-4]
config: { source: csv, offsets: true, path: in.csv.gz }
existing:
  in.csv.gz: { gzip: ["a\n1\n"], then: { hex: 1f8b08 } }
steps:
  - read: [{ a: "1" }]
  - close
  - put: { in.csv.gz: { gzip: ["a\n1\n", "2\n"] } }
  - open: {}
  - read: [{ a: "2" }]
  - close
