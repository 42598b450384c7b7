title: A file that had only its header gives its first rows later
rules: [OFFSET-2]
config: { source: csv, offsets: true }
existing:
  in.csv: "a\n"
steps:
  - read: []
  - close
  - put: { in.csv: "a\n1\n" }
  - open: {}
  - read: [{ a: "1" }]
  - close
