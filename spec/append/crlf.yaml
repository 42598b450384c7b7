title: New rows end in CRLF when the file's do, and a line break in a cell is left alone
rules: [APPEND-4, APPEND-3]
config: { append: true }
existing:
  out.csv: "x,y\r\nq,1\r\n"
steps:
  - write: [{ x: r, y: 2 }, { x: "s\nt", y: 3 }]
  - close
expect:
  out.csv: "x,y\r\nq,1\r\nr,2\r\n\"s\nt\",3\r\n"
