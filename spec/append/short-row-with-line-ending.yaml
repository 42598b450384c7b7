title: A short row that has its line ending is never removed or joined to a new one
rules: [APPEND-1, APPEND-6]
config: { append: true }
may_refuse: true
existing:
  out.csv: "x,y\nq\n"
steps:
  - write: [{ x: r, y: 2 }]
  - close
expect:
  out.csv: "x,y\nq\nr,2\n"
