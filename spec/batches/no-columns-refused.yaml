title: A first batch of only empty records is refused
rules: [BATCH-4]
must_refuse: true
steps:
  - write: [{}, {}]
  - close
expect:
  out.csv: { one_of: [null, ""] }
