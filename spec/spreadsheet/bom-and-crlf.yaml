title: The file starts with a byte order mark, and the header and every row end in CRLF
rules: [SHEET-1]
config: { spreadsheet: true }
steps:
  - write: [{ a: 1, b: "\u00E9" }, { a: 2, b: q }]
  - close
expect:
  out.csv: "\uFEFFa,b\r\n1,\u00E9\r\n2,q\r\n"
