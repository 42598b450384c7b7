title: Without offsets, such a file gives no row until it can be deleted
rules: [CLEAR-2]
config: { source: csv, delete_after_read: true, poll_interval_ms: 0 }
existing:
  in.csv: "a\n1\n2"
steps:
  - read: []
  - close
  - touch: { in.csv: 1000 }
  - open: {}
  - read: [{ a: "1" }, { a: "2" }]
  - close
expect: { in.csv: null }
