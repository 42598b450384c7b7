title: The name of a late column is guarded, and old guards are not doubled
rules: [SHEET-2, LATE-4]
config: { spreadsheet: true, on_unknown_field: widen }
steps:
  - write: [{ "=a": "=1+1" }]
  - flush
  - write: [{ "@b": "=2+2" }]
  - close
expect:
  out.csv: "\uFEFF'=a,'@b\r\n'=1+1,\r\n,'=2+2\r\n"
