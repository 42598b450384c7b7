title: A last row that grows after it was given comes again in full, not as a fragment
rules: [OFFSET-4]
config: { source: csv, offsets: true, settle_secs: 0 }
existing:
  in.csv: "a\n1\n2"
steps:
  - read: [{ a: "1" }, { a: "2" }]
  - close
  - put: { in.csv: "a\n1\n23\n" }
  - open: {}
  - read: [{ a: "23" }]
  - close
