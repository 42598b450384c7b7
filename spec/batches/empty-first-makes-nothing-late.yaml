title: Under error, the batch after an empty one still sets the columns
rules: [BATCH-2, COL-1]
config: { on_unknown_field: error }
steps:
  - write: []
  - write: [{ a: 1 }, { a: 2, b: 3 }]
  - close
expect:
  out.csv: "a,b\n1,\n2,3\n"
