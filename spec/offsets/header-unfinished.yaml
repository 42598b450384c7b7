title: A header that is still being written is read again
rules: [OFFSET-4]
config: { source: csv, offsets: true }
existing:
  in.csv: "a,"
steps:
  - read: []
  - close
  - put: { in.csv: "a,b\n1,x\n2,y\n" }
  - open: {}
  - read: [{ a: "1", b: x }, { a: "2", b: y }]
  - close
