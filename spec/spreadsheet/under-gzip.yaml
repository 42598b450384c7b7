title: The mark is inside the gzip stream, and only in its first member
rules: [SHEET-1, COMP-2]
config: { path: out.csv.gz, spreadsheet: true }
steps:
  - write: [{ a: 1, b: p }]
  - flush
  - write: [{ a: 2, b: q }]
  - close
expect:
  out.csv.gz: { gzip: ["\uFEFFa,b\r\n1,p\r\n2,q\r\n"], any_members: true }
