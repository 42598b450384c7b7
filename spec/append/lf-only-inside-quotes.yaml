title: LF inside a quoted name is not the line ending of a CRLF file
rules: [APPEND-4]
config: { append: true }
existing:
  out.csv: "\"x\nx\",y\r\nq,1\r\n"
steps:
  - write: [{ "x\nx": r, y: 2 }]
  - close
expect:
  out.csv: "\"x\nx\",y\r\nq,1\r\nr,2\r\n"
