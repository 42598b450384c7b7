title: Digits as text are a byte value, not a character
rules: [DELIM-3]
needs: [config_validation]
config: { delimiter: "59" }
steps:
  - write: [{ a: 1, b: 2 }]
  - close
expect:
  out.csv: "a;b\n1;2\n"
