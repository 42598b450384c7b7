title: A flush before any record creates no file, and the later rows still get a header
rules: [FLUSH-3, COL-4]
steps:
  - flush
  - check: { out.csv: null }
  - write: [{ id: 1 }]
  - close
expect:
  out.csv: "id\n1\n"
