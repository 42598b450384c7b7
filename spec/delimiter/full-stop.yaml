title: With a full stop as the delimiter, decimals are quoted and integers are not
rules: [QUOTE-1, DELIM-1]
config: { delimiter: 46 }
steps:
  - write:
      - { a: 1.5, b: 20, c: p.q, d: r }
  - close
expect:
  out.csv: "a.b.c.d\n\"1.5\".20.\"p.q\".r\n"
