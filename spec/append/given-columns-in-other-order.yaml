title: Given columns in another order than the header never misplace a value
rules: [APPEND-3, COL-6, APPEND-1]
config: { append: true, columns: [a, b] }
may_refuse: true
existing:
  out.csv: "b,a\n2,1\n"
steps:
  - write: [{ a: 3, b: 4 }]
  - close
expect:
  out.csv: "b,a\n2,1\n4,3\n"
