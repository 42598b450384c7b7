title: A path that ends in .zst is one valid zstd frame
rules: [COMP-1, COMP-2, COMP-3]
config: { path: out.csv.zst }
steps:
  - write: [{ id: 1, name: a }, { id: 2, name: b }]
  - close
expect:
  out.csv.zst: { zstd: ["id,name\n1,a\n2,b\n"] }
