title: Flushes with nothing new add no frame to an existing zstd file
rules: [FLUSH-3, COMP-3]
config: { path: out.csv.zst, append: true }
existing:
  out.csv.zst: { zstd: ["id\n1\n"] }
steps:
  - flush
  - check: { out.csv.zst: { unchanged: true } }
  - write: [{ id: 2 }]
  - flush
  - write: []
  - flush
  - close
expect:
  out.csv.zst: { zstd: ["id\n1\n", "2\n"] }
