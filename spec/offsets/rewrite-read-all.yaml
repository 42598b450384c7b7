title: Under `read_all` a rewritten file is new
rules: [OFFSET-3]
config: { source: csv, offsets: true, on_rewrite: read_all }
existing:
  in.csv: "a\n1\n2\n"
steps:
  - read: [{ a: "1" }, { a: "2" }]
  - close
  - put: { in.csv: "a\n2\n3\n" }
  - open: {}
  - read: [{ a: "2" }, { a: "3" }]
  - close
