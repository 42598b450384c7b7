title: A second run on the path keeps neither the rows nor the columns of the first
rules: [REPLACE-1, COL-1]
steps:
  - write: [{ a: 1, b: 2 }, { a: 3, b: 4 }]
  - close
  - open: {}
  - write: [{ b: 5, c: 6 }]
  - close
expect:
  out.csv: "b,c\n5,6\n"
