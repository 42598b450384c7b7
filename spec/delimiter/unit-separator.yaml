title: A control byte can be the delimiter, and a cell that holds it is quoted
rules: [DELIM-1, QUOTE-1]
config: { delimiter: 31 }
steps:
  - write:
      - { a: "p\x1Fq", b: "r\x1Es" }
  - close
expect:
  out.csv: "a\x1Fb\n\"p\x1Fq\"\x1Fr\x1Es\n"
