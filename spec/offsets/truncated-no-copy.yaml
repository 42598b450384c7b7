title: A first row of numbers is data, although no copy is there
rules: [OFFSET-6]
config: { source: csv, offsets: true }
existing:
  in.csv: "a,b\n1,x\n"
steps:
  - read: [{ a: "1", b: "x" }]
  - close
  - put: { in.csv: "2,y\n3,z\n" }
  - open: {}
  - read: [{ a: "2", b: "y" }, { a: "3", b: "z" }]
  - close
