title: A batch_size of 0 writes every record
rules: [CONFIG-1]
config: { batch_size: 0 }
steps:
  - write: [{ a: 1, b: p }, { a: 2, b: q }, { a: 3, b: r }]
  - close
expect:
  out.csv: "a,b\n1,p\n2,q\n3,r\n"
