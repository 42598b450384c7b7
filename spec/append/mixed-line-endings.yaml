title: Old rows with mixed line endings keep every byte
rules: [APPEND-1, APPEND-4]
config: { append: true }
may_refuse: true
existing:
  out.csv: "x,y\r\np,0\nq,1\r\n"
steps:
  - write: [{ x: r, y: 2 }]
  - close
expect:
  out.csv: "x,y\r\np,0\nq,1\r\nr,2\r\n"
