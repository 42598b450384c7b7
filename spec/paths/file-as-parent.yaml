title: A file where a parent folder should be is refused, and stays
rules: [PATH-3, PATH-2]
config: { path: data/out.csv }
existing: { data: "kept\n" }
must_refuse: true
steps:
  - write:
      - { a: 1, b: 2 }
  - close
expect:
  data: { unchanged: true }
