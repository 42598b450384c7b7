title: The last frame of a zstd file, not the first, shows that a line ending is missing
rules: [APPEND-5]
config: { path: out.csv.zst, append: true }
existing:
  out.csv.zst: { zstd: ["x,y\np,0\n", "q,1"] }
steps:
  - write: [{ x: r, y: 2 }]
  - close
expect:
  out.csv.zst: { zstd: ["x,y\np,0\nq,1\nr,2\n"], any_members: true }
