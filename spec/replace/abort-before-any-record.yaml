title: A run that fails before any record leaves the old file
rules: [REPLACE-3]
needs: [atomic_replace]
existing:
  out.csv: "id\n1\n2\n"
steps:
  - abort
expect:
  out.csv: { unchanged: true }
