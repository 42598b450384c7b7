title: A run that fails before its first flush leaves the old file
rules: [REPLACE-3]
needs: [atomic_replace]
existing:
  out.csv: "id\n1\n2\n"
steps:
  - write: [{ id: 9 }]
  - abort
expect:
  out.csv: { unchanged: true }
