title: Given columns place the values that are added to a headerless gzip file
rules: [APPEND-3, COL-6]
config: { path: out.csv.gz, append: true, write_headers: false, columns: [y, x] }
existing:
  out.csv.gz: { gzip: ["1,q\n"] }
steps:
  - write: [{ x: r, y: 2 }]
  - close
expect:
  out.csv.gz: { gzip: ["1,q\n", "2,r\n"] }
