title: A zstd file is complete and readable after each flush
rules: [FLUSH-1, COMP-2]
config: { path: out.csv.zst }
steps:
  - write: [{ id: 1 }]
  - flush
  - check: { out.csv.zst: { zstd: ["id\n1\n"], any_members: true } }
  - write: [{ id: 2 }]
  - flush
  - check: { out.csv.zst: { zstd: ["id\n1\n2\n"], any_members: true } }
  - write: [{ id: 3 }]
  - flush
  - check: { out.csv.zst: { zstd: ["id\n1\n2\n3\n"], any_members: true } }
  - close
expect:
  out.csv.zst: { zstd: ["id\n1\n2\n3\n"], any_members: true }
