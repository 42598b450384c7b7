title: A last row is given when the file has settled, and not again when it gets its ending
rules: [OFFSET-4]
config: { source: csv, offsets: true }
existing:
  in.csv: "a\n1\n2"
steps:
  - read: [{ a: "1" }]
  - close
  - open: { settle_secs: 0 }
  - read: [{ a: "2" }]
  - close
  - open: { settle_secs: 0 }
  - read: []
  - close
  - put: { in.csv: "a\n1\n2\n3\n" }
  - open: {}
  - read: [{ a: "3" }]
  - close
