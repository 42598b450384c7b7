title: Nothing is moved while its records are not flushed
rules: [CLEAR-2]
config: { source: csv, move_after_read: true, processed_directory: done, poll_interval_ms: 0 }
existing:
  in.csv: "a\n1\n"
steps:
  - read_and_lose
  - kill
expect: { done/in.csv: null }
