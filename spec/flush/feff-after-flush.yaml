title: A row that starts with U+FEFF just after a flush is not at the start of the file, and is not quoted
rules: [FLUSH-2, QUOTE-5]
steps:
  - write: [{ t: a }]
  - flush
  - write: [{ t: "\uFEFFb" }]
  - close
expect:
  out.csv: "t\na\n\uFEFFb\n"
