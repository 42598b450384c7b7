title: Missing folders are created when appending too
rules: [PATH-1, APPEND-2]
config: { path: logs/today/out.csv, append: true }
steps:
  - write:
      - { a: 1, b: 2 }
  - close
expect:
  logs/today/out.csv: "a,b\n1,2\n"
