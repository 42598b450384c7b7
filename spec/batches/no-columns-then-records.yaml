title: After a batch with no column is refused, the next sets the columns and no empty row remains
rules: [BATCH-4, BATCH-5]
steps:
  - { write: [{}], error: true }
  - write: [{ a: 1, b: 2 }]
  - close
expect:
  out.csv: "a,b\n1,2\n"
