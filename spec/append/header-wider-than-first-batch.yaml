title: Columns that the first batch lacks are empty, and are not late when they come
rules: [APPEND-3, CELL-1]
config: { append: true }
existing:
  out.csv: "a,b,c\n1,2,3\n"
steps:
  - write: [{ b: 4 }]
  - write: [{ a: 5, c: 6 }]
  - close
expect:
  out.csv: "a,b,c\n1,2,3\n,4,\n5,,6\n"
