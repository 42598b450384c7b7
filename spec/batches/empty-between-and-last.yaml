title: An empty batch adds no blank line, ends nothing and forgets no column
rules: [BATCH-2, BATCH-1]
steps:
  - write: [{ a: 1, b: 2 }]
  - write: []
  - write: [{ b: 4 }]
  - write: []
  - close
expect:
  out.csv: "a,b\n1,2\n,4\n"
