title: Flushes with nothing new add no gzip member, before, between or after the rows
rules: [FLUSH-3, COMP-3]
config: { path: out.csv.gz }
steps:
  - flush
  - write: [{ id: 1 }]
  - flush
  - flush
  - write: []
  - flush
  - write: [{ id: 2 }]
  - flush
  - close
expect:
  out.csv.gz: { gzip: ["id\n1\n", "2\n"] }
