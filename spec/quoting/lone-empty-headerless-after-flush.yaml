title: A lone empty cell is quoted as the whole file, and again after a flush
rules: [QUOTE-3, FLUSH-2]
config: { write_headers: false }
steps:
  - write: [{ w: null }]
  - flush
  - check: { out.csv: "\"\"\n" }
  - write: [{ w: "" }, { w: p }]
  - close
expect:
  out.csv: "\"\"\n\"\"\np\n"
