title: A file that had only its header keeps it when it is truncated
rules: [OFFSET-6]
config: { source: csv, offsets: true }
existing:
  in.csv: "a,b\n"
steps:
  - read: []
  - close
  - put: { in.csv: "2,y\n" }
  - open: {}
  - read: [{ a: "2", b: "y" }]
  - close
