title: Flushed rows of a headerless zstd file are padded and gain no header
rules: [LATE-4, LATE-5, COL-4]
config: { path: out.csv.zst, write_headers: false, on_unknown_field: widen }
steps:
  - write: [{ id: 1 }, { id: 2 }]
  - flush
  - write: [{ id: 3, tier: gold }]
  - close
expect:
  out.csv.zst: { zstd: ["1,\n2,\n3,gold\n"], any_members: true }
