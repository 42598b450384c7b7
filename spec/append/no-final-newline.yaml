title: A whole last row with no line ending is kept and gets one
rules: [APPEND-5, APPEND-1]
config: { append: true }
existing:
  out.csv: "x,y\nq,1"
steps:
  - write: [{ x: r, y: 2 }]
  - close
expect:
  out.csv: "x,y\nq,1\nr,2\n"
