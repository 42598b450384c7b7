title: The gzip setting overrides a .zst suffix after a flush as before it
rules: [COMP-1, FLUSH-2]
config: { path: out.csv.zst, compression: gzip }
steps:
  - write: [{ id: 1 }]
  - flush
  - write: [{ id: 2 }]
  - close
expect:
  out.csv.zst: { gzip: ["id\n1\n", "2\n"] }
