title: A byte order mark, CRLF and a missing line ending are all seen through gzip
rules: [APPEND-4, APPEND-3, APPEND-5]
config: { path: out.csv.gz, append: true }
existing:
  out.csv.gz: { gzip: ["\uFEFFy,x\r\n0,p\r\n", "1,q"] }
steps:
  - write: [{ x: r, y: 2 }]
  - close
expect:
  out.csv.gz: { gzip: ["\uFEFFy,x\r\n0,p\r\n1,q\r\n2,r\r\n"], any_members: true }
