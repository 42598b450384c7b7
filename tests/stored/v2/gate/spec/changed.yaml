title: The damage is changed
rules: [ROW-1]
steps:
  - write: [{ id: 1, out: "id,out\n2,x\n" }]
  - close
expect:
  out.csv: "id,out\n1,x\n"
