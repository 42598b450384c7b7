title: A file that fails is not deleted
rules: [CLEAR-2]
config: { source: csv, delete_after_read: true, poll_interval_ms: 0 }
must_refuse: true
existing:
  in.csv: "a\n1\n2,3\n"
steps:
  - try_read
  - close
