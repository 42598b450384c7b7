title: The damage is refused
rules: [ROW-1]
steps:
  - write: [{ id: 1, out: "no" }]
  - close
expect:
  out.csv: "id,out\n1,x\n"
