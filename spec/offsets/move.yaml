title: A file is moved to a folder that is made for it
rules: [CLEAR-1]
config: { source: csv, move_after_read: true, processed_directory: done, poll_interval_ms: 0 }
existing:
  in.csv: "a\n1\n"
steps:
  - read: [{ a: "1" }]
  - close
expect: { in.csv: null, done/in.csv: "a\n1\n" }
