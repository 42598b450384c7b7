title: Only the last suffix picks the codec, and it needs no .csv before it
rules: [COMP-1]
config: { path: out.gz.zst }
steps:
  - write: [{ id: 1, name: a }, { id: 2, name: b }]
  - close
expect:
  out.gz.zst: { zstd: ["id,name\n1,a\n2,b\n"] }
