title: A doubled quote at the end of the file does not close its cell
rules: [APPEND-6]
config: { append: true }
must_refuse: true
existing:
  out.csv: "x,y\nq,\"ab\"\""
steps:
  - write: [{ x: r, y: 2 }]
  - close
expect:
  out.csv: { unchanged: true }
