title: Each flush ends one zstd frame, however many batches it holds
rules: [COMP-3, FLUSH-2]
config: { path: out.csv.zst }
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
  out.csv.zst: { zstd: ["id\n1\n2\n", "3\n4\n", "5\n"] }
