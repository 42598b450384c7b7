title: A file that an append creates gets the mark and CRLF
rules: [SHEET-1, APPEND-2]
config: { spreadsheet: true, append: true }
steps:
  - write:
      - { a: 1, b: 2 }
  - close
expect:
  out.csv: "\uFEFFa,b\r\n1,2\r\n"
