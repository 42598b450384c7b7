title: Each widening is in the file by the next flush, and later rows land in the widened file
rules: [LATE-4, FLUSH-1, FLUSH-2]
config: { on_unknown_field: widen }
steps:
  - write: [{ a: 1 }]
  - flush
  - write: [{ a: 2, b: 3 }]
  - flush
  - check: { out.csv: "a,b\n1,\n2,3\n" }
  - write: [{ a: 4 }, { b: 5 }]
  - flush
  - check: { out.csv: "a,b\n1,\n2,3\n4,\n,5\n" }
  - write: [{ c: 6 }]
  - flush
  - check: { out.csv: "a,b,c\n1,,\n2,3,\n4,,\n,5,\n,,6\n" }
  - write: [{ a: 7, b: 8, c: 9 }]
  - close
expect:
  out.csv: "a,b,c\n1,,\n2,3,\n4,,\n,5,\n,,6\n7,8,9\n"
