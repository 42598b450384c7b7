title: Three runs in a row share one header, whatever their key order
rules: [APPEND-1, APPEND-2, APPEND-3]
config: { append: true }
steps:
  - write: [{ a: 1, b: 2 }]
  - close
  - open: {}
  - write: [{ b: 4, a: 3 }]
  - close
  - open: {}
  - write: [{ b: 6 }]
  - close
expect:
  out.csv: "a,b\n1,2\n3,4\n,6\n"
