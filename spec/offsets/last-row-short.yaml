title: A last row that still lacks cells is no error
rules: [OFFSET-4]
config: { source: csv, offsets: true }
existing:
  in.csv: "a,b\n1,x\n2"
steps:
  - read: [{ a: "1", b: x }]
  - close
  - put: { in.csv: "a,b\n1,x\n2,y\n" }
  - open: {}
  - read: [{ a: "2", b: y }]
  - close
