title: A run with no record does not succeed on a path that cannot be written
rules: [PATH-3, REPLACE-2]
config: { path: data/day/out.csv }
existing: { data: "kept\n" }
must_refuse: true
steps:
  - close
expect:
  data: { unchanged: true }
