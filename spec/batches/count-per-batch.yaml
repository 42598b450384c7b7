title: Each write reports its own records, not a running total, the header or the lines
rules: [BATCH-1, ROW-1]
steps:
  - write: [{ id: 1, t: p }, { id: 2, t: "q\nr" }, { id: 3, t: s }]
  - write: [{ id: 4, t: t }]
  - write: [{ id: 5, t: u }, { id: 6, t: v }]
  - close
expect:
  out.csv: "id,t\n1,p\n2,\"q\nr\"\n3,s\n4,t\n5,u\n6,v\n"
