title: The gzip setting reads and extends a .csv path as gzip
rules: [COMP-1, APPEND-3]
config: { compression: gzip, append: true }
existing:
  out.csv: { gzip: ["b,a\n2,1\n"] }
steps:
  - write: [{ a: 3, b: 4 }]
  - close
expect:
  out.csv: { gzip: ["b,a\n2,1\n", "4,3\n"] }
