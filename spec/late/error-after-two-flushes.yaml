title: The columns outlive flushes, so a sparse record is placed and a late field is refused
rules: [LATE-3, FLUSH-2]
config: { on_unknown_field: error }
steps:
  - write: [{ a: 1, b: 2 }]
  - flush
  - write: [{ b: 4 }]
  - flush
  - write: [{ a: 5, z: 9 }]
    error: { mentions: [z] }
  - close
expect:
  out.csv: "a,b\n1,2\n,4\n"
