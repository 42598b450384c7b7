title: A headerless file that ends inside a quoted cell is refused
rules: [APPEND-6]
config: { append: true, write_headers: false }
must_refuse: true
existing:
  out.csv: "p,0\nq,\"ab\n"
steps:
  - write: [{ x: r, y: 2 }]
  - close
expect:
  out.csv: { unchanged: true }
