title: An array is not a record, even one of objects
rules: [BATCH-3]
must_refuse: true
steps:
  - write: [[{ a: 1, b: 2 }]]
  - close
expect:
  out.csv: { one_of: [null, ""] }
