title: The existing header is read with the configured delimiter
rules: [APPEND-3, DELIM-1]
config: { append: true, delimiter: 59 }
existing:
  out.csv: "y;x\n1,5;q"
steps:
  - write: [{ x: r, y: "2,5" }]
  - close
expect:
  out.csv: "y;x\n1,5;q\n2,5;r\n"
