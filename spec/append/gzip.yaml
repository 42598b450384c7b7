title: Appending to a gzip file adds one member, placed by the compressed header
rules: [APPEND-1, APPEND-3, COMP-3]
config: { path: out.csv.gz, append: true }
existing:
  out.csv.gz: { gzip: ["y,x\n0,p\n", "1,q\n"] }
steps:
  - write: [{ x: r, y: 2 }]
  - close
expect:
  out.csv.gz: { gzip: ["y,x\n0,p\n", "1,q\n", "2,r\n"] }
