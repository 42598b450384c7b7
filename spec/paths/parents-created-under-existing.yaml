title: Several missing folders are created under one that exists, whose files stay
rules: [PATH-1, PATH-2]
config: { path: data/dt=2026-03-08/hour=07/part.csv }
existing: { data/keep.csv: "old\n1\n" }
steps:
  - write:
      - { a: 1, b: 2 }
  - close
expect:
  data/dt=2026-03-08/hour=07/part.csv: "a,b\n1,2\n"
  data/keep.csv: { unchanged: true }
