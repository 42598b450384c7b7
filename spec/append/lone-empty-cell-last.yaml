title: A last row that is one quoted empty cell is whole, not short or open
rules: [APPEND-5, QUOTE-3]
config: { append: true }
existing:
  out.csv: "t\na\n\"\""
steps:
  - write: [{ t: null }, { t: b }]
  - close
expect:
  out.csv: "t\na\n\"\"\n\"\"\nb\n"
