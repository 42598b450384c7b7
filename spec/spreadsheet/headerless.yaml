title: Without a header the mark comes before the first row, which is still guarded
rules: [SHEET-1, SHEET-2, COL-4]
config: { spreadsheet: true, write_headers: false }
steps:
  - write: [{ a: "=p", b: 1 }, { a: q, b: 2 }]
  - close
expect:
  out.csv: "\uFEFF'=p,1\r\nq,2\r\n"
