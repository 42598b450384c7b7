title: A null among records is refused, not skipped or written as an empty row
rules: [BATCH-3, BATCH-5]
must_refuse: true
steps:
  - write: [{ a: 1, b: 2 }, null, { a: 3, b: 4 }]
  - close
expect:
  out.csv: { one_of: [null, ""] }
