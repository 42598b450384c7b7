title: A killed run goes on after its bookmark
rules: [OFFSET-1]
config: { source: csv, offsets: true, checkpoint_records: 2 }
existing:
  in.csv: "a\n1\n2\n3\n4\n5\n"
steps:
  - read_some: [{ a: "1" }, { a: "2" }]
  - kill
  - open: {}
  - read_some: [{ a: "3" }, { a: "4" }]
  - kill
  - open: {}
  - read: [{ a: "5" }]
  - close
