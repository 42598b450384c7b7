title: A second run finds its field under the guarded name
rules: [SHEET-2, APPEND-3]
config: { spreadsheet: true }
steps:
  - write: [{ "=a": 1, b: 2 }]
  - close
  - open: { append: true }
  - write: [{ b: 4, "=a": 3 }]
  - close
expect:
  out.csv: "\uFEFF'=a,b\r\n1,2\r\n3,4\r\n"
