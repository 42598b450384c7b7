title: Padding and the new name use the configured delimiter
rules: [LATE-4, LATE-5, DELIM-1, QUOTE-1]
config: { delimiter: 59, on_unknown_field: widen }
steps:
  - write: [{ a: "1,5", b: "x;y" }]
  - flush
  - write: [{ a: 2 }]
  - write: [{ a: 3, "c;d": 4, "e,f": 5 }]
  - close
expect:
  out.csv: "a;b;\"c;d\";e,f\n1,5;\"x;y\";;\n2;;;\n3;;4;5\n"
