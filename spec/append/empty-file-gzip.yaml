title: A .gz file of zero bytes is empty, not torn, and gets a header
rules: [APPEND-2]
config: { path: out.csv.gz, append: true }
existing:
  out.csv.gz: ""
steps:
  - write: [{ id: 1 }]
  - close
expect:
  out.csv.gz: { gzip: ["id\n1\n"] }
