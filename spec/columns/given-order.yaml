title: The columns option sets the order, whatever the records' own
rules: [COL-6, COL-3]
config: { columns: [c, a, b] }
steps:
  - write: [{ a: 1, b: 2, c: 3 }, { b: 5, c: 6, a: 4 }]
  - close
expect:
  out.csv: "c,a,b\n3,1,2\n6,4,5\n"
