title: A zstd file that decodes to nothing gets a header
rules: [APPEND-2]
config: { path: out.csv.zst, append: true }
existing:
  out.csv.zst: { zstd: [""] }
steps:
  - write: [{ id: 1 }]
  - close
expect:
  out.csv.zst: { zstd: ["id\n1\n"], any_members: true }
