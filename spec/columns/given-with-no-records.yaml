title: With columns given and no record, the header is delimited and quoted as usual
rules: [COL-6, REPLACE-2, QUOTE-2]
config: { columns: [a, "b;c", " d"], delimiter: 59 }
steps:
  - close
expect:
  out.csv: "a;\"b;c\"; d\n"
