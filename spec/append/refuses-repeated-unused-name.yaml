title: A repeated name is refused when one copy is quoted and no record uses it
rules: [APPEND-6]
config: { append: true }
must_refuse: true
existing:
  out.csv: "\uFEFFk,x,y,\"k\"\n1,2,3,4\n"
steps:
  - write: [{ x: r, y: 2 }]
  - close
expect:
  out.csv: { unchanged: true }
