title: A file whose last row is unfinished stays, and gives that row whole
rules: [CLEAR-2, OFFSET-4]
config: { source: csv, delete_after_read: true, poll_interval_ms: 0, offsets: true }
existing:
  in.csv: "a\n1\n2"
steps:
  - read: [{ a: "1" }]
  - close
  - check: { in.csv: { unchanged: true } }
  - put: { in.csv: "a\n1\n23\n" }
  - open: {}
  - read: [{ a: "23" }]
  - close
expect: { in.csv: null }
