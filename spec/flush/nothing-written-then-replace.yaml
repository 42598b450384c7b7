title: A flush before any record leaves the old file, which later rows still replace
rules: [FLUSH-3, REPLACE-3, REPLACE-1]
needs: [atomic_replace]
existing:
  out.csv: "id\n8\n9\n"
steps:
  - flush
  - check: { out.csv: { unchanged: true } }
  - write: [{ id: 1 }]
  - close
expect:
  out.csv: "id\n1\n"
