title: A batch equal to the one before is not taken for a retry
rules: [ROW-1, BATCH-1]
steps:
  - write: [{ id: 1, t: p }]
  - write: [{ id: 1, t: p }]
  - close
expect:
  out.csv: "id,t\n1,p\n1,p\n"
