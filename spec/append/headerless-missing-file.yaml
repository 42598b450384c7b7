title: Without headers a missing file gets none
rules: [APPEND-3, COL-4]
config: { append: true, write_headers: false }
steps:
  - write: [{ x: r, y: 2 }]
  - close
expect:
  out.csv: "r,2\n"
