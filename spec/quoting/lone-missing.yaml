title: In a one-column file an empty record is a pair of quotes
rules: [QUOTE-3, ROW-1]
steps:
  - write: [{ w: p }, {}, { w: q }]
  - close
expect:
  out.csv: "w\np\n\"\"\nq\n"
