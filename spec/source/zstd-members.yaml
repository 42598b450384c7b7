title: Every zstd member is read, even one that starts inside a row
rules: [READ-7]
config: { source: csv, path: in.csv.zst }
existing:
  in.csv.zst: { zstd: ["a,b\n1,", "", "x\n", "2,y\n"] }
steps:
  - read: [{ a: "1", b: x }, { a: "2", b: y }]
  - close
