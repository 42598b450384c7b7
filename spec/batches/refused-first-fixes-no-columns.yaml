title: A refused first batch fixes no columns and does not use up the header
rules: [BATCH-5, COL-1]
steps:
  - { write: [{ gone: 1, b: 2 }, 3], error: true }
  - write: [{ a: 4, b: 5 }]
  - close
expect:
  out.csv: "a,b\n4,5\n"
