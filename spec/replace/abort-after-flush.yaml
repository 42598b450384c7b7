title: A run that fails after a flush keeps the flushed rows and does not bring the old file back
rules: [REPLACE-3, FLUSH-1]
existing:
  out.csv: "id\n1\n2\n"
steps:
  - write: [{ id: 8 }]
  - flush
  - write: [{ id: 9 }]
  - abort
expect:
  out.csv: { acknowledged: true }
