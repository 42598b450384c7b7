title: A headerless file's line ending is followed, and added where it is missing
rules: [APPEND-5, APPEND-4]
config: { append: true, write_headers: false }
existing:
  out.csv: "p,0\r\nq,1"
steps:
  - write: [{ x: r, y: 2 }]
  - close
expect:
  out.csv: "p,0\r\nq,1\r\nr,2\r\n"
