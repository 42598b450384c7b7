title: A later batch with its own key order follows the first batch's columns
rules: [COL-3]
steps:
  - write: [{ a: 1, b: 2, c: 3 }]
  - write: [{ c: 6, a: 4, b: 5 }, { c: 9, a: 7, b: 8 }]
  - close
expect:
  out.csv: "a,b,c\n1,2,3\n4,5,6\n7,8,9\n"
