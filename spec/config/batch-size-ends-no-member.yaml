title: Reaching batch_size does not end a gzip member
rules: [CONFIG-1, COMP-3]
config: { path: out.csv.gz, batch_size: 2 }
steps:
  - write: [{ a: 1, b: p }, { a: 2, b: q }, { a: 3, b: r }]
  - write: [{ a: 4, b: s }, { a: 5, b: t }]
  - close
expect:
  out.csv.gz: { gzip: ["a,b\n1,p\n2,q\n3,r\n4,s\n5,t\n"] }
