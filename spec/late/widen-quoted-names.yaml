title: Old and new column names are quoted as needed in the widened header
rules: [LATE-4, LATE-5, QUOTE-2]
config: { on_unknown_field: widen }
steps:
  - write: [{ "a\nb": 1, "c,d": 2 }]
  - flush
  - write: [{ "e,f": 3, "g\"h": 4, "i\nj": 5 }]
  - close
expect:
  out.csv: "\"a\nb\",\"c,d\",\"e,f\",\"g\"\"h\",\"i\nj\"\n1,2,,,\n,,3,4,5\n"
