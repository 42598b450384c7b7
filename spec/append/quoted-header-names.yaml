title: Quoted names that hold the delimiter, a quote or a line break are read whole
rules: [APPEND-3, QUOTE-2]
config: { append: true }
existing:
  out.csv: "\"e\nf\",\"a,b\",\"c\"\"d\"\n1,2,3\n"
steps:
  - write: [{ "a,b": 4, "c\"d": 5, "e\nf": 6 }]
  - close
expect:
  out.csv: "\"e\nf\",\"a,b\",\"c\"\"d\"\n1,2,3\n6,4,5\n"
