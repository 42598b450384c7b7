title: An empty batch and a flush leave the old file, and the close then empties it
rules: [REPLACE-2, REPLACE-3, FLUSH-3, BATCH-2]
needs: [atomic_replace]
existing:
  out.csv: "id\n1\n"
steps:
  - write: []
  - flush
  - check: { out.csv: { unchanged: true } }
  - close
expect:
  out.csv: ""
