title: A zstd file whose text ends in a short row is refused
rules: [APPEND-6]
must_refuse: true
config: { path: out.csv.zst, append: true }
existing:
  out.csv.zst: { zstd: ["a,b\n1"] }
steps:
  - write: [{ a: 2, b: q }]
  - close
expect:
  out.csv.zst: { unchanged: true }
