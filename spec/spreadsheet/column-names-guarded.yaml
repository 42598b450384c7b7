title: A column name that looks like a formula is guarded, and its values still find it
rules: [SHEET-2]
config: { spreadsheet: true }
steps:
  - write: [{ "=1+1": p, b: q }, { b: s, "=1+1": r }]
  - close
expect:
  out.csv: "\uFEFF'=1+1,b\r\np,q\r\nr,s\r\n"
