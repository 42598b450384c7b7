title: A file that comes again after a delete is read again, and none is no error
rules: [CLEAR-4]
config: { source: csv, offsets: true, delete_after_read: true, poll_interval_ms: 0 }
existing:
  in.csv: "a\n1\n"
steps:
  - read: [{ a: "1" }]
  - close
  - open: {}
  - read: []
  - close
  - put: { in.csv: "a\n1\n2\n" }
  - open: {}
  - read: [{ a: "1" }, { a: "2" }]
  - close
expect: { in.csv: null }
