title: Column names are quoted for the configured delimiter, not for the comma
rules: [QUOTE-2, DELIM-1, QUOTE-5]
config: { delimiter: 59 }
steps:
  - write:
      - { "a;b": 1, "c,d": 2 }
  - close
expect:
  out.csv: "\"a;b\";c,d\n1;2\n"
