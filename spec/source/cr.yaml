title: Rows may end in CR
rules: [SAVED-2]
config: { source: csv }
existing:
  in.csv: "a,b\r1,x\r2,y\r"
steps:
  - read: [{ a: "1", b: x }, { a: "2", b: y }]
  - close
