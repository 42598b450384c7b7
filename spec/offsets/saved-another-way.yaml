title: The same rows with other quotes, delimiters, line endings or columns are still the same
rules: [OFFSET-3]
config: { source: csv, offsets: true }
existing:
  in.csv: "a,b\n1,x\n2,y\n"
steps:
  - read: [{ a: "1", b: "x" }, { a: "2", b: "y" }]
  - close
  - put: { in.csv: "\"a\";\"b\"\r\n\"1\";\"x\"\r\n\"2\";\"y\"\r\n" }
  - { open: {}, must_refuse: { mentions: ["on_rewrite"] } }
  - read
  - close
  - put: { in.csv: "c,b,a\n7,x,1\n8,y,2\n" }
  - { open: {}, must_refuse: { mentions: ["on_rewrite"] } }
  - read
  - close
  - put: { in.csv: "a,name\n1,x\n2,y\n" }
  - { open: {}, must_refuse: { mentions: ["on_rewrite"] } }
  - read
  - close
