title: Each flush ends one gzip member, however many batches it holds
rules: [COMP-3, FLUSH-2]
config: { path: out.csv.gz }
steps:
  - write: [{ id: 1 }]
  - write: [{ id: 2 }]
  - flush
  - write: [{ id: 3 }]
  - write: [{ id: 4 }]
  - flush
  - write: [{ id: 5 }]
  - close
expect:
  out.csv.gz: { gzip: ["id\n1\n2\n", "3\n4\n", "5\n"] }
