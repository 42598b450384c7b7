title: A batch with no column is refused without a header too
rules: [BATCH-4]
config: { write_headers: false }
must_refuse: true
steps:
  - write: [{}]
  - close
expect:
  out.csv: { one_of: [null, ""] }
