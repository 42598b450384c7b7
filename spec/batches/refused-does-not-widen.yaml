title: Under widen, a refused batch's new key does not become a column
rules: [BATCH-5, LATE-4]
config: { on_unknown_field: widen }
steps:
  - write: [{ a: 1, b: 2 }]
  - { write: [{ a: 3, gone: 4 }, 5], error: true }
  - write: [{ a: 6, c: 7 }]
  - close
expect:
  out.csv: "a,b,c\n1,2,\n6,,7\n"
