title: A header that repeats a name is refused
rules: [APPEND-6]
config: { append: true }
must_refuse: true
existing:
  out.csv: "x,y,x\n1,2,3\n"
steps:
  - write: [{ x: r, y: 2 }]
  - close
expect:
  out.csv: { unchanged: true }
