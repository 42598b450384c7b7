title: A formula behind a tab or CR is guarded
rules: [SHEET-2]
config: { spreadsheet: true }
steps:
  - write: [{ a: "\t=1+1", b: "\r=1+1" }]
  - close
expect:
  out.csv: "\uFEFFa,b\r\n'\t=1+1,\"'\r=1+1\"\r\n"
