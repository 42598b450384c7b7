title: The line ending that a CRLF file's last row lacks is added as CRLF, once
rules: [APPEND-5, APPEND-4]
config: { append: true }
existing:
  out.csv: "x,y\r\nq,1"
steps:
  - write: [{ x: r, y: 2 }]
  - write: [{ x: s, y: 3 }]
  - close
expect:
  out.csv: "x,y\r\nq,1\r\nr,2\r\ns,3\r\n"
