title: In a one-column file, the delimiter and an empty cell still need quoting
rules: [QUOTE-1, QUOTE-3, DELIM-1]
config: { delimiter: 9 }
steps:
  - write: [{ w: "p\tq" }, { w: null }, { w: "r,s" }]
  - close
expect:
  out.csv: "w\n\"p\tq\"\n\"\"\nr,s\n"
