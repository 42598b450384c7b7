title: An empty zstd run leaves a file that decodes to nothing
rules: [REPLACE-2, COMP-2]
config: { path: out.csv.zst }
existing:
  out.csv.zst: { zstd: ["id\n1\n"] }
steps:
  - close
expect:
  out.csv.zst: { one_of: [{ zstd: [] }, { zstd: [""] }] }
