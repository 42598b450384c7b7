title: The damage is column
rules: [ROW-1]
steps:
  - write: [{ id: 1, out: "id\n1\n" }]
  - close
expect:
  out.csv: "id,out\n1,x\n"
