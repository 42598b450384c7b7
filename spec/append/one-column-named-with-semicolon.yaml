title: A lone column whose name holds a semicolon is no other delimiter, if the records say so
rules: [APPEND-6, APPEND-3]
config: { append: true }
existing:
  out.csv: "a;b\n1\n"
steps:
  - write: [{ a;b: 2 }]
  - close
expect:
  out.csv: "a;b\n1\n2\n"
