title: The header and the rows share the encoding and the delimiter
rules: [ENC-1]
config: { encoding: iso-8859-1, delimiter: 59 }
steps:
  - write: [{ café: é, n: 1 }]
  - close
expect:
  out.csv: { hex: "636166e9 3b 6e 0a  e9 3b 31 0a" }
