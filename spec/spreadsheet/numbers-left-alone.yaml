title: Negative numbers are not guarded, beside a string that is
rules: [SHEET-2, CELL-4]
config: { spreadsheet: true }
steps:
  - write:
      - { a: -4.5, b: -7, t: "=2+3" }
  - close
expect:
  out.csv: "\uFEFFa,b,t\r\n-4.5,-7,'=2+3\r\n"
