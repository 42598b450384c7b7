title: A file that is only a byte order mark gets a header after it, or the run is refused
rules: [APPEND-2, APPEND-3]
config: { append: true }
may_refuse: true
existing:
  out.csv: "\uFEFF"
steps:
  - write: [{ id: 1 }]
  - close
expect:
  out.csv: "\uFEFFid\n1\n"
