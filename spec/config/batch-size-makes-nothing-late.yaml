title: Under error, a key first seen past batch_size is not late
rules: [CONFIG-1, COL-1]
config: { batch_size: 2, on_unknown_field: error }
steps:
  - write: [{ a: 1 }, { a: 2 }, { a: 3, b: p }]
  - close
expect:
  out.csv: "a,b\n1,\n2,\n3,p\n"
