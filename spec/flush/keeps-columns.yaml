title: After a flush, reordered and sparse records go under the same columns
rules: [FLUSH-2, COL-3]
steps:
  - write: [{ a: 1, b: 2, c: 3 }]
  - flush
  - write: [{ c: 6, a: 4 }]
  - flush
  - write: [{ b: 8 }, {}]
  - close
expect:
  out.csv: "a,b,c\n1,2,3\n4,,6\n,8,\n,,\n"
