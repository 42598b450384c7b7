title: A column name is held to the encoding too
rules: [ENC-2]
config: { encoding: iso-8859-1 }
steps:
  - write: [{ győr: 1 }]
    error: { mentions: [győr] }
  - write: [{ a: 1 }]
  - close
expect:
  out.csv: "a\n1\n"
