title: An empty batch and a flush leave an existing file alone
rules: [BATCH-2, FLUSH-3]
existing: { out.csv: "old\n1\n" }
steps:
  - write: []
  - flush
  - abort
expect:
  out.csv: { unchanged: true }
