title: A header that repeats a name is refused, even if no record has that key
rules: [APPEND-6]
config: { append: true }
must_refuse: true
existing:
  out.csv: "x,y,x\n1,2,3\n"
steps:
  - write: [{ y: 5 }]
  - close
expect:
  out.csv: { unchanged: true }
