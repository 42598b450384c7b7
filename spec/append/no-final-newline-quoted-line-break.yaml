title: A last row that spans lines and ends in a closing quote is whole
rules: [APPEND-5]
config: { append: true }
existing:
  out.csv: "x,y\nq,\"a\n\"\"b\"\"\n\""
steps:
  - write: [{ x: r, y: 2 }]
  - close
expect:
  out.csv: "x,y\nq,\"a\n\"\"b\"\"\n\"\nr,2\n"
