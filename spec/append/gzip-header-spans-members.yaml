title: A header and its CRLF that are split across gzip members are read whole
rules: [APPEND-3, APPEND-4]
config: { path: out.csv.gz, append: true }
existing:
  out.csv.gz: { gzip: ["", "name,i", "d\r", "\na,1\r\n", ""] }
steps:
  - write: [{ id: 2, name: b }]
  - close
expect:
  out.csv.gz: { gzip: ["", "name,i", "d\r", "\na,1\r\n", "", "b,2\r\n"] }
