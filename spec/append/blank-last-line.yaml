title: A blank last line stays, with the new rows after it, or the run is refused
rules: [APPEND-1]
may_refuse: true
config: { append: true }
existing:
  out.csv: "a,b\n1,2\n\n"
steps:
  - write: [{ a: 3, b: 4 }]
  - close
expect:
  out.csv: "a,b\n1,2\n\n3,4\n"
