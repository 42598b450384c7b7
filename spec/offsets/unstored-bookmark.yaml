title: Records whose bookmark was not stored come again
rules: [OFFSET-1]
config: { source: csv, offsets: true, checkpoint_records: 1 }
existing:
  in.csv: "a\n1\n2\n3\n"
steps:
  - read_some: [{ a: "1" }]
  - read_and_lose
  - abort
  - open: {}
  - read: [{ a: "2" }, { a: "3" }]
  - close
