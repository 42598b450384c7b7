title: Names from columns are guarded too
rules: [SHEET-2, COL-6]
config: { spreadsheet: true, columns: ["=a", b] }
steps:
  - write: [{ b: 1 }]
  - close
expect:
  out.csv: "\uFEFF'=a,b\r\n,1\r\n"
