title: The delimiter holds without a header
rules: [DELIM-1, COL-4]
config: { delimiter: 124, write_headers: false }
steps:
  - write: [{ a: p, b: "q|r" }, { a: s }]
  - close
expect:
  out.csv: "p|\"q|r\"\ns|\n"
