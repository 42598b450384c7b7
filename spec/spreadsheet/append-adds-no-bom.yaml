title: Appending to a file that has the mark adds no other, after a flush either
rules: [SHEET-1, APPEND-3]
config: { spreadsheet: true, append: true }
existing: { out.csv: "\uFEFFid,t\r\n7,p\r\n" }
steps:
  - write: [{ id: 8, t: q }]
  - flush
  - write: [{ id: 9, t: r }]
  - close
expect:
  out.csv: "\uFEFFid,t\r\n7,p\r\n8,q\r\n9,r\r\n"
