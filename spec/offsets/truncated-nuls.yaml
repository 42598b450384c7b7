title: The hole that a writer leaves in a truncated file is no header
rules: [OFFSET-6]
config: { source: csv, offsets: true }
existing:
  in.csv: "a,b\n1,x\n"
steps:
  - read: [{ a: "1", b: "x" }]
  - close
  - put: { in.csv: "\u0000\u0000\u0000\u0000\u0000\u0000\u0000\u00002,y\n" }
  - open: {}
  - read: [{ a: "2", b: "y" }]
  - close
  - put: { in.csv: "\u0000\u0000\u0000\u0000\u0000\u0000\u0000\u00002,y\n3,z\n" }
  - open: {}
  - read: [{ a: "3", b: "z" }]
  - close
