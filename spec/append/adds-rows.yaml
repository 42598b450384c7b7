title: New rows follow the old ones with no second header
rules: [APPEND-1]
config: { append: true }
existing:
  out.csv: "id\n1\n"
steps:
  - write: [{ id: 2 }]
  - close
expect:
  out.csv: "id\n1\n2\n"
