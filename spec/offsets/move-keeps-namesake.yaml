title: A move leaves an earlier file of that name alone
rules: [CLEAR-3]
config: { source: csv, move_after_read: true, processed_directory: done, poll_interval_ms: 0 }
existing:
  in.csv: "a\n2\n"
  done/in.csv: "a\n1\n"
steps:
  - read: [{ a: "2" }]
  - close
expect:
  in.csv: null
  "done/in?*.csv": { parts: ["a\n2\n"] }
