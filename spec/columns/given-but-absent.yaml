title: A given column is there before any record has it, and a later batch can fill it
rules: [COL-6, CELL-1]
config: { columns: [a, b, c] }
steps:
  - write: [{ a: 1 }]
  - write: [{ a: 2, c: 3 }]
  - close
expect:
  out.csv: "a,b,c\n1,,\n2,,3\n"
