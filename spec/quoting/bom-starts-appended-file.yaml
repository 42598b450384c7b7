title: U+FEFF is quoted when an appending run starts the file
rules: [QUOTE-4, APPEND-2]
config: { append: true }
existing:
  out.csv: ""
steps:
  - write: [{ "\uFEFFa": 1, b: 2 }]
  - close
expect:
  out.csv: "\"\uFEFFa\",b\n1,2\n"
