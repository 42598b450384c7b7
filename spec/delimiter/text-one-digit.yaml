title: One digit as text is a byte value too
rules: [DELIM-3]
needs: [config_validation]
config: { delimiter: "9" }
steps:
  - write: [{ a: 1, b: 2 }]
  - close
expect:
  out.csv: "a\tb\n1\t2\n"
