title: A path that ends in .gz is one valid gzip member
rules: [COMP-1, COMP-2, COMP-3]
config: { path: out.csv.gz }
steps:
  - write: [{ id: 1, name: a }, { id: 2, name: b }]
  - close
expect:
  out.csv.gz: { gzip: ["id,name\n1,a\n2,b\n"] }
