title: A last row that was held back is given once its file is deleted
rules: [LIST-8]
config: { source: file, path: "in", incremental: { by: mtime } }
existing:
  in/a.csv: "a\n1\n2"
steps:
  - read: [{ a: "1" }]
  - close
  - put: { in/a.csv: null }
  - open: {}
  - read: [{ a: "2" }]
  - close
  - open: {}
  - read: []
  - close
