title: A refused batch between two flushes adds no zstd frame
rules: [LATE-3, FLUSH-3, COMP-3]
config: { path: out.csv.zst, on_unknown_field: error }
steps:
  - write: [{ id: 1 }]
  - flush
  - write: [{ id: 2 }, { id: 3, tier: gold }]
    error: { mentions: [tier] }
  - flush
  - write: [{ id: 4 }]
  - close
expect:
  out.csv.zst: { zstd: ["id\n1\n", "4\n"] }
