title: A last row that ends in the delimiter is whole
rules: [APPEND-5]
config: { append: true }
existing:
  out.csv: "x,y\nq,"
steps:
  - write: [{ x: r, y: 2 }]
  - close
expect:
  out.csv: "x,y\nq,\nr,2\n"
