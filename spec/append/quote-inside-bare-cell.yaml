title: A lone quote inside an unquoted old cell is kept, or the run is refused
rules: [APPEND-1, APPEND-6]
may_refuse: true
config: { append: true }
existing:
  out.csv: "a,b\n1,5\" disk\n"
steps:
  - write: [{ a: 2, b: q }]
  - close
expect:
  out.csv: "a,b\n1,5\" disk\n2,q\n"
