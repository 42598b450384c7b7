title: No row of a refused batch is written, whether the bad record is first, last or between
rules: [BATCH-5, BATCH-3]
steps:
  - write: [{ a: 1, b: 2 }]
  - { write: [bad, { a: 3, b: 4 }], error: true }
  - { write: [{ a: 5, b: 6 }, bad, { a: 7, b: 8 }], error: true }
  - { write: [{ a: 9, b: 10 }, bad], error: true }
  - write: [{ a: 11, b: 12 }]
  - close
expect:
  out.csv: "a,b\n1,2\n11,12\n"
