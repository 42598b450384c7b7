title: A delimiter inside quotes does not make a short last row whole
rules: [APPEND-6]
config: { append: true }
must_refuse: true
existing:
  out.csv: "x,y\np,0\n\"q,1\""
steps:
  - write: [{ x: r, y: 2 }]
  - close
expect:
  out.csv: { unchanged: true }
