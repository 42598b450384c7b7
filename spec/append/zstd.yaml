title: Appending to a zstd file adds one frame, placed by the compressed header
rules: [APPEND-1, APPEND-3, COMP-3]
config: { path: out.csv.zst, append: true }
existing:
  out.csv.zst: { zstd: ["y,x\n0,p\n", "1,q\n"] }
steps:
  - write: [{ x: r, y: 2 }]
  - close
expect:
  out.csv.zst: { zstd: ["y,x\n0,p\n", "1,q\n", "2,r\n"] }
