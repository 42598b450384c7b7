title: An existing header is read in the encoding
rules: [ENC-1, APPEND-3]
config: { encoding: iso-8859-1, append: true }
existing:
  out.csv: { hex: "e9 2c 62 0a  31 2c 32 0a" }
steps:
  - write: [{ b: ü, é: 3 }]
  - close
expect:
  out.csv: { hex: "e9 2c 62 0a  31 2c 32 0a  33 2c fc 0a" }
