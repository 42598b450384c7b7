title: An empty batch creates no file, even when it is flushed
rules: [BATCH-2, FLUSH-3]
steps:
  - write: []
  - check: { out.csv: null }
  - flush
  - check: { out.csv: null }
  - write: [{ a: 1 }]
  - close
expect:
  out.csv: "a\n1\n"
