title: The first batch fixes the columns but not their types
rules: [CELL-2, CELL-3, CELL-4, CELL-6]
steps:
  - write: [{ a: 1, b: text, c: null, d: true }]
  - write: [{ a: "007", b: false, c: [2], d: 0.5 }]
  - close
expect:
  out.csv: "a,b,c,d\n1,text,,true\n007,false,[2],0.5\n"
