title: Each file of a list has its own place, when the list changes too
rules: [OFFSET-1, OFFSET-2]
config: { source: csv, offsets: true, path: "x.csv;y.csv", checkpoint_records: 2 }
existing:
  x.csv: "a\n1\n"
  y.csv: "a\n2\n3\n"
  w.csv: "a\n0\n"
steps:
  - read_some: [{ a: "1" }, { a: "2" }]
  - abort
  - put: { x.csv: "a\n1\n4\n" }
  - open: { path: "w.csv;x.csv;y.csv" }
  - read: [{ a: "0" }, { a: "4" }, { a: "3" }]
  - close
