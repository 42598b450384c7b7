title: With columns and no record, the header has the mark and CRLF
rules: [SHEET-1, REPLACE-2, COL-6]
config: { spreadsheet: true, columns: [a, b] }
steps:
  - close
expect:
  out.csv: "\uFEFFa,b\r\n"
