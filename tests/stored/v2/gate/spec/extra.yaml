title: The damage is extra
rules: [ROW-1]
steps:
  - write: [{ id: 1, out: "id,out\n1,x\n1,x\n" }]
  - close
expect:
  out.csv: "id,out\n1,x\n"
