title: An empty first column with no name is left out
rules: [SAVED-2]
config: { source: csv }
needs: [dialect_detection]
existing:
  in.csv: ",,\n,a,b\n,1,x\n,2,y\n"
steps:
  - read: [{ a: "1", b: x }, { a: "2", b: y }]
  - close
