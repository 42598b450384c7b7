title: Nothing is deleted while its records are not flushed
rules: [CLEAR-2]
config: { source: csv, delete_after_read: true, poll_interval_ms: 0 }
existing:
  in.csv: "a\n1\n"
steps:
  - read_and_lose
  - abort
  - check: { in.csv: { unchanged: true } }
  - open: {}
  - read: [{ a: "1" }]
  - close
expect: { in.csv: null }
