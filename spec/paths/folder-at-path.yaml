title: A folder at the path is refused by name, and keeps its files
rules: [PATH-3]
existing: { out.csv/keep.txt: "kept\n" }
must_refuse: { mentions: [out.csv] }
steps:
  - write:
      - { a: 1, b: 2 }
  - close
expect:
  out.csv/keep.txt: { unchanged: true }
