title: A refusal moves no bookmark, so undoing the edit settles it
rules: [OFFSET-3]
config: { source: csv, offsets: true }
existing:
  in.csv: "a,b\n1,x\n2,y\n"
steps:
  - read: [{ a: "1", b: "x" }, { a: "2", b: "y" }]
  - close
  - put: { in.csv: "a,b\n1,x\n2,Y\n3,z\n" }
  - { open: {}, must_refuse: { mentions: ["in.csv", "on_rewrite"] } }
  - read
  - close
  - put: { in.csv: "a,b\n1,x\n2,y\n3,z\n" }
  - open: {}
  - read: [{ a: "3", b: "z" }]
  - close
