title: An empty first batch fixes no columns and does not use up the header
rules: [BATCH-2, COL-1]
steps:
  - write: []
  - write: [{ a: 1, b: 2 }]
  - close
expect:
  out.csv: "a,b\n1,2\n"
