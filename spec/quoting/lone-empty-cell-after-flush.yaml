title: A lone empty cell is quoted after a flush too
rules: [QUOTE-3, FLUSH-2]
steps:
  - write: [{ t: a }]
  - flush
  - write: [{ t: "" }, { t: null }, { t: b }]
  - close
expect:
  out.csv: "t\na\n\"\"\n\"\"\nb\n"
