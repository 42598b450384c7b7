title: The gzip setting compresses a path with no codec suffix, and adds none
rules: [COMP-1]
config: { path: out.csv, compression: gzip }
steps:
  - write: [{ id: 1, name: a }, { id: 2, name: b }]
  - close
expect:
  out.csv: { gzip: ["id,name\n1,a\n2,b\n"] }
