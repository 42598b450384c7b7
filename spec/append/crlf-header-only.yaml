title: A header alone is enough to show that rows end in CRLF
rules: [APPEND-4, APPEND-3]
config: { append: true }
existing:
  out.csv: "x,y\r\n"
steps:
  - write: [{ x: r, y: 2 }]
  - close
expect:
  out.csv: "x,y\r\nr,2\r\n"
