title: A lone header with no line ending gets LF before the first row
rules: [APPEND-5, APPEND-3]
config: { append: true }
existing:
  out.csv: "name,id"
steps:
  - write: [{ id: 1, name: a }]
  - close
expect:
  out.csv: "name,id\na,1\n"
