title: Without headers the first row is data, even when its cells repeat, and no header is added
rules: [APPEND-3, APPEND-1]
config: { append: true, write_headers: false }
existing:
  out.csv: "1,1\n"
steps:
  - write: [{ x: r, y: 2 }]
  - close
expect:
  out.csv: "1,1\nr,2\n"
