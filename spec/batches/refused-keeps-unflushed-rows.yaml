title: A refusal after a flush leaves the rows that wait for the next flush
rules: [BATCH-5, BATCH-3]
steps:
  - write: [{ a: 1 }]
  - flush
  - write: [{ a: 2 }]
  - write: [{ a: 3 }, 7]
    error: true
  - close
expect:
  out.csv: "a\n1\n2\n"
