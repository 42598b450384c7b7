title: A file of zero bytes gets a header
rules: [APPEND-2]
config: { append: true }
existing:
  out.csv: ""
steps:
  - write: [{ id: 1 }]
  - close
expect:
  out.csv: "id\n1\n"
