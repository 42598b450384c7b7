title: A missing file gets a header
rules: [APPEND-2]
config: { append: true }
steps:
  - write: [{ id: 1 }]
  - close
expect:
  out.csv: "id\n1\n"
