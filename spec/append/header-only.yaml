title: A file that is only a header gives the columns and gets no second one
rules: [APPEND-1, APPEND-3]
config: { append: true }
existing:
  out.csv: "name,id\n"
steps:
  - write: [{ id: 1, name: a }]
  - close
expect:
  out.csv: "name,id\na,1\n"
