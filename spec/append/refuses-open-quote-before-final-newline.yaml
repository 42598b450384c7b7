title: A final line break inside an open quote does not end the row
rules: [APPEND-6]
config: { append: true }
must_refuse: true
existing:
  out.csv: "x,y\nq,\"ab\n"
steps:
  - write: [{ x: r, y: 2 }]
  - close
expect:
  out.csv: { unchanged: true }
