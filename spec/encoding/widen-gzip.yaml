title: Widening a compressed file keeps its encoding
rules: [ENC-1, LATE-5]
config: { path: out.csv.gz, encoding: iso-8859-1, on_unknown_field: widen }
steps:
  - write: [{ a: é }]
  - flush
  - write: [{ ü: ñ }]
  - close
expect:
  out.csv.gz: { gzip: [{ hex: "61 2c fc 0a  e9 2c 0a  2c f1 0a" }], any_members: true }
