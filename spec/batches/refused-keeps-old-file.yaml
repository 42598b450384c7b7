title: A refused first batch and a flush leave an existing file alone
rules: [BATCH-5, FLUSH-3]
existing: { out.csv: "old\n1\n" }
steps:
  - { write: [{ a: 1 }, 2], error: true }
  - flush
  - abort
expect:
  out.csv: { unchanged: true }
