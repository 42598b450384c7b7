title: No tail of a longer zstd file is left behind the new frame
rules: [REPLACE-1, COMP-2]
config: { path: out.csv.zst }
existing:
  out.csv.zst: { zstd: [["a\n", { repeat: 500, text: "old {n}\n" }]] }
steps:
  - write: [{ a: 1 }]
  - close
expect:
  out.csv.zst: { zstd: ["a\n1\n"] }
