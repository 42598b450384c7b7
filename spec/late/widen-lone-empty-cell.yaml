title: A row that was one empty cell survives widening, with or without its quotes
rules: [LATE-5, QUOTE-3]
config: { on_unknown_field: widen }
steps:
  - write: [{ a: x }, { a: "" }]
  - flush
  - write: [{ a: y, b: 1 }]
  - close
expect:
  out.csv: { one_of: ["a,b\nx,\n,\ny,1\n", "a,b\nx,\n\"\",\ny,1\n"] }
