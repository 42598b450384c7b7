title: The damage is ending
rules: [ROW-1]
steps:
  - write: [{ id: 1, out: "id,out\r\n1,x\r\n" }]
  - close
expect:
  out.csv: "id,out\n1,x\n"
