title: Once there are columns, a batch of only empty records adds rows
rules: [ROW-1, BATCH-1]
steps:
  - write: [{ a: p, b: q }]
  - write: [{}, {}]
  - close
expect:
  out.csv: "a,b\np,q\n,\n,\n"
