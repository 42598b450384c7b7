title: A file whose rows end in CR keeps them all, and new rows end in CR
rules: [APPEND-4, APPEND-1]
config: { append: true }
existing:
  out.csv: "x,y\rq,1\r"
steps:
  - write: [{ x: r, y: 2 }]
  - close
expect:
  out.csv: "x,y\rq,1\rr,2\r"
