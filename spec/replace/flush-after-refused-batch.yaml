title: A flush that follows a refused first batch leaves the old file, even with given columns
rules: [REPLACE-3, FLUSH-3, BATCH-5]
needs: [atomic_replace]
config: { columns: [id] }
existing:
  out.csv: "id\n1\n2\n"
steps:
  - write: [{ id: 9 }, 7]
    error: true
  - flush
  - abort
expect:
  out.csv: { unchanged: true }
