title: With a digit as the delimiter, numbers and names that hold it are quoted
rules: [QUOTE-1, QUOTE-2, DELIM-1]
config: { delimiter: 49 }
steps:
  - write:
      - { a: 212, b: 23, c1: 0.1, d: [1] }
  - close
expect:
  out.csv: "a1b1\"c1\"1d\n\"212\"1231\"0.1\"1\"[1]\"\n"
