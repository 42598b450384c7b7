title: A field late in the first batch is a column of the first part
rules: [ROLL-2, COL-1]
config: { path: out, on_unknown_field: error, rolling: { max_records_per_file: 1 } }
steps:
  - write: [{ a: 1 }, { a: 2, b: 3 }]
  - close
expect:
  "out/*": { parts: ["a,b\n1,\n", "a,b\n2,3\n"] }
