title: A successful run with no record leaves the file as it was
rules: [APPEND-1]
config: { append: true }
existing:
  out.csv: "id\n1\n"
steps:
  - close
expect:
  out.csv: { unchanged: true }
