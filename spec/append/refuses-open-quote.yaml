title: A file that ends inside a quoted cell is refused
rules: [APPEND-6]
config: { append: true }
must_refuse: true
existing:
  out.csv: "x,y\nq,\"ab"
steps:
  - write: [{ x: r, y: 2 }]
  - close
expect:
  out.csv: { unchanged: true }
