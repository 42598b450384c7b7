title: With spreadsheet set to false there is no mark, CRLF or guard
rules: [SHEET-1, SHEET-2, CELL-2]
config: { spreadsheet: false }
steps:
  - write:
      - { a: "=1+1", b: "@a" }
  - close
expect:
  out.csv: "a,b\n=1+1,@a\n"
