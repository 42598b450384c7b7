title: A character whose second byte is the delimiter is one character
rules: [ENC-1]
config: { encoding: shift_jis, delimiter: 124 }
steps:
  - write: [{ a: ポ, b: 1 }]
  - close
expect:
  out.csv: { hex: "61 7c 62 0a  837c 7c 31 0a" }
