title: A file whose bookmark was stored is deleted by the next run, and not read again
rules: [CLEAR-1, OFFSET-1]
config: { source: csv, offsets: true, delete_after_read: true, poll_interval_ms: 0 }
existing:
  in.csv: "a\n1\n"
steps:
  - read_some: [{ a: "1" }]
  - kill
  - open: {}
  - read: []
  - close
expect: { in.csv: null }
