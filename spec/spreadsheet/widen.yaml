title: Widening keeps one mark and CRLF, and guards neither a cell twice nor a number
rules: [SHEET-1, SHEET-2, LATE-5]
config: { spreadsheet: true, on_unknown_field: widen }
steps:
  - write: [{ a: "=p", b: -1 }]
  - flush
  - write: [{ a: q, b: 2, c: "=r" }]
  - close
expect:
  out.csv: "\uFEFFa,b,c\r\n'=p,-1,\r\nq,2,'=r\r\n"
