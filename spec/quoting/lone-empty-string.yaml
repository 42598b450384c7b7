title: In a one-column file an empty string is a pair of quotes, first, last or between
rules: [QUOTE-3, ROW-1]
steps:
  - write: [{ w: "" }, { w: p }, { w: "" }, { w: q }, { w: "" }]
  - close
expect:
  out.csv: "w\n\"\"\np\n\"\"\nq\n\"\"\n"
