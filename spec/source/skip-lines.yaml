title: "`skip_lines` passes over a title, quotes and all"
rules: [SAVED-3]
config: { source: csv, skip_lines: 2 }
existing:
  in.csv: "The \"big report\r\n\r\na,b\r\n1,x\r\n2,y\r\n"
steps:
  - read: [{ a: "1", b: x }, { a: "2", b: y }]
  - close
