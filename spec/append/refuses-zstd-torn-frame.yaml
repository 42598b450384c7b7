title: A zstd file whose last frame lacks its last byte is refused
rules: [APPEND-6]
config: { path: out.csv.zst, append: true }
must_refuse: true
existing:
  out.csv.zst: { zstd: ["id\n1\n", "2\n"], cut: 1 }
steps:
  - write: [{ id: 3 }]
  - close
expect:
  out.csv.zst: { unchanged: true }
