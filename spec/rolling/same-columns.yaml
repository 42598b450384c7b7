title: A later part keeps the order of the columns, and those that its own rows lack
rules: [ROLL-2]
config: { path: out, rolling: { max_records_per_file: 1 } }
steps:
  - write: [{ a: 1, b: 2 }]
  - write: [{ b: 3, a: 4 }]
  - write: [{ b: 5 }]
  - close
expect:
  "out/*": { parts: ["a,b\n1,2\n", "a,b\n4,3\n", "a,b\n,5\n"] }
