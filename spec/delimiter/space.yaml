title: A space can be the delimiter, and empty cells between spaces are kept
rules: [DELIM-1, QUOTE-1]
config: { delimiter: 32 }
steps:
  - write:
      - { a: p q, b: null, c: r }
      - { a: null, b: "s\tt", c: null }
  - close
expect:
  out.csv: "a b c\n\"p q\"  r\n s\tt \n"
