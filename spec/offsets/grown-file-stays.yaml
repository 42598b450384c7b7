title: A file that grew after it was read is not deleted with its new rows
rules: [CLEAR-2]
config: { source: csv, offsets: true, delete_after_read: true, poll_interval_ms: 0 }
existing:
  in.csv: "a\n1\n"
steps:
  - read_some: [{ a: "1" }]
  - put: { in.csv: "a\n1\n2\n" }
  - read: []
  - close
  - open: {}
  - read: [{ a: "2" }]
  - close
expect: { in.csv: null }
