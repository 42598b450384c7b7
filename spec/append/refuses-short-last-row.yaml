title: A last row with too few cells and no line ending is refused
rules: [APPEND-6]
config: { append: true }
must_refuse: true
existing:
  out.csv: "x,y\np,0\nq"
steps:
  - write: [{ x: r, y: 2 }]
  - close
expect:
  out.csv: { unchanged: true }
