title: A bad record past batch_size still refuses the whole batch
rules: [CONFIG-1, BATCH-5]
config: { batch_size: 2 }
steps:
  - write: [{ a: 1, b: p }]
  - { write: [{ a: 2 }, { a: 3 }, { a: 4 }, 5], error: true }
  - close
expect:
  out.csv: "a,b\n1,p\n"
