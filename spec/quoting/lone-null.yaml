title: In a one-column file a null is a pair of quotes
rules: [QUOTE-3, CELL-1]
steps:
  - write: [{ w: p }, { w: null }, { w: q }, { w: null }]
  - close
expect:
  out.csv: "w\np\n\"\"\nq\n\"\"\n"
