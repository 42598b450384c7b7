title: With columns given, a first batch of empty records is accepted
rules: [COL-6, ROW-1, BATCH-4]
config: { columns: [a, b] }
steps:
  - write: [{}, {}]
  - close
expect:
  out.csv: "a,b\n,\n,\n"
