title: Only the first flush replaces the old file, and later rows are added to it
rules: [FLUSH-2, REPLACE-1]
existing:
  out.csv: "id\n8\n9\n"
steps:
  - write: [{ id: 1 }]
  - flush
  - write: [{ id: 2 }]
  - close
expect:
  out.csv: "id\n1\n2\n"
