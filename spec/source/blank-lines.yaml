title: Blank lines are skipped, wherever they stand
rules: [READ-5]
config: { source: csv }
existing:
  in.csv: "\na,b\n\n1,x\r\n\r\n2,y\n\n\n"
steps:
  - read: [{ a: "1", b: x }, { a: "2", b: y }]
  - close
