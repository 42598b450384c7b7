title: Once there are columns, every kind of non-object is still refused, empty ones too
rules: [BATCH-3, BATCH-5]
steps:
  - write: [{ a: 1, b: 2 }]
  - { write: [[3, 4]], error: true }
  - { write: [[]], error: true }
  - { write: [null], error: true }
  - { write: [false], error: true }
  - { write: [0], error: true }
  - { write: [""], error: true }
  - write: [{ a: 5, b: 6 }]
  - close
expect:
  out.csv: "a,b\n1,2\n5,6\n"
