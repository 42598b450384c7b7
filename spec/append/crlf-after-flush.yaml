title: The file's CRLF and column order are kept after a flush
rules: [APPEND-4, FLUSH-2]
config: { append: true }
existing:
  out.csv: "y,x\r\n"
steps:
  - write: [{ x: r, y: 2 }]
  - flush
  - write: [{ x: s, y: 3 }]
  - close
expect:
  out.csv: "y,x\r\n2,r\r\n3,s\r\n"
