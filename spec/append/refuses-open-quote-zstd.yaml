title: A whole zstd file whose text ends inside a quoted cell is refused
rules: [APPEND-6]
config: { path: out.csv.zst, append: true }
must_refuse: true
existing:
  out.csv.zst: { zstd: ["x,y\np,0\n", "q,\"ab\n"] }
steps:
  - write: [{ x: r, y: 2 }]
  - close
expect:
  out.csv.zst: { unchanged: true }
