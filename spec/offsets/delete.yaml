title: Every file is deleted, the last one too
rules: [CLEAR-1]
config: { source: csv, path: "x.csv;y.csv", delete_after_read: true, poll_interval_ms: 0 }
existing:
  x.csv: "a\n1\n"
  y.csv: "a\n2\n"
steps:
  - read: [{ a: "1" }, { a: "2" }]
  - close
expect: { x.csv: null, y.csv: null }
