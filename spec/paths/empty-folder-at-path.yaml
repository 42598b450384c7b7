title: An empty folder at the path is refused, not replaced
rules: [PATH-3]
existing: { out.csv: { folder: true } }
must_refuse: true
steps:
  - write:
      - { a: 1, b: 2 }
  - close
expect:
  out.csv: { folder: true }
