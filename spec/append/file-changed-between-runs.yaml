title: Each run reads the file afresh, after someone has rewritten or deleted it
rules: [APPEND-3, APPEND-4, APPEND-2]
config: { append: true }
steps:
  - write: [{ a: 1, b: 2 }]
  - close
  - put: { out.csv: "b,a\r\n4,3" }
  - open: {}
  - write: [{ a: 5, b: 6 }]
  - close
  - check: { out.csv: "b,a\r\n4,3\r\n6,5\r\n" }
  - put: { out.csv: null }
  - open: {}
  - write: [{ c: 7 }]
  - close
expect:
  out.csv: "c\n7\n"
