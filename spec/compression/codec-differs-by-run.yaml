title: Each run picks its own codec
rules: [COMP-1]
config: { path: one.csv.gz }
steps:
  - write: [{ id: 1 }]
  - close
  - open: { path: two.csv.zst }
  - write: [{ id: 2 }]
  - close
  - open: { path: three.csv }
  - write: [{ id: 3 }]
  - close
expect:
  one.csv.gz: { gzip: ["id\n1\n"] }
  two.csv.zst: { zstd: ["id\n2\n"] }
  three.csv: "id\n3\n"
