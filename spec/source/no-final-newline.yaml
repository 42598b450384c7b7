title: A last row with no line ending is a record
rules: [READ-2]
config: { source: csv }
existing:
  in.csv: "a,b\n1,x\n2,y"
steps:
  - read: [{ a: "1", b: x }, { a: "2", b: y }]
  - close
