title: windows-1252 has the euro and typographic quotes, and those need no CSV quotes
rules: [ENC-1]
config: { encoding: windows-1252 }
steps:
  - write: [{ t: “€” }]
  - close
expect:
  out.csv: { hex: "74 0a  93 80 94 0a" }
