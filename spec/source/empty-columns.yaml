title: Empty columns with no name are left out
rules: [SAVED-2]
config: { source: csv }
needs: [dialect_detection]
existing:
  in.csv: "a,b,,\n1,x,,\n2,y,,\n"
steps:
  - read: [{ a: "1", b: x }, { a: "2", b: y }]
  - close
