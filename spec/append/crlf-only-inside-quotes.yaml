title: CRLF inside a quoted name or cell is not the file's line ending
rules: [APPEND-4]
config: { append: true }
existing:
  out.csv: "\"x\r\nx\",y\nq,\"1\r\n\"\n"
steps:
  - write: [{ "x\r\nx": r, y: 2 }]
  - close
expect:
  out.csv: "\"x\r\nx\",y\nq,\"1\r\n\"\nr,2\n"
