title: A pipe is a plain byte, not a pattern that matches every cell
rules: [DELIM-1, QUOTE-1]
config: { delimiter: 124 }
steps:
  - write:
      - { a: "p|q", b: r, c: "s,t" }
  - close
expect:
  out.csv: "a|b|c\n\"p|q\"|r|s,t\n"
