title: A comma file is not appended to with tabs
rules: [APPEND-6]
config: { append: true, delimiter: 9 }
must_refuse: true
existing:
  out.csv: "x,y\nq,1\n"
steps:
  - write: [{ x: r, y: 2 }]
  - close
expect:
  out.csv: { unchanged: true }
