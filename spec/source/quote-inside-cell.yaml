title: A quote in the middle of a cell is plain text
rules: [READ-2]
config: { source: csv }
existing:
  in.csv: "a,b\n5\" disk,x\n6,y\"\n"
steps:
  - read: [{ a: '5" disk', b: x }, { a: "6", b: 'y"' }]
  - close
