title: A first column name that starts with U+FEFF keeps that character and its quotes
rules: [LATE-5, QUOTE-4]
config: { on_unknown_field: widen }
steps:
  - write: [{ "\uFEFFa": 1 }]
  - flush
  - write: [{ "\uFEFFa": 2, "\uFF42": 3 }]
  - close
expect:
  out.csv: "\"\uFEFFa\",\uFF42\n1,\n2,3\n"
