title: A backslash in an old cell does not escape its closing quote
rules: [APPEND-1, APPEND-6]
config: { append: true }
existing:
  out.csv: "x,y\nq,\"a,\\\"\n"
steps:
  - write: [{ x: r, y: 2 }]
  - close
expect:
  out.csv: "x,y\nq,\"a,\\\"\nr,2\n"
