title: Later batches and flushes add no second mark, and keep CRLF and the guard
rules: [SHEET-1, SHEET-2, FLUSH-2]
config: { spreadsheet: true }
steps:
  - write: [{ a: 1, b: p }]
  - write: [{ a: 2, b: "=q" }]
  - flush
  - write: [{ a: 3, b: "=r" }]
  - close
expect:
  out.csv: "\uFEFFa,b\r\n1,p\r\n2,'=q\r\n3,'=r\r\n"
