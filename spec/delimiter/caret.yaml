title: A caret is a plain byte, not an anchor or a negation
rules: [DELIM-1, QUOTE-1]
config: { delimiter: 94 }
steps:
  - write:
      - { a: "p^q", b: r, c: "s\nt" }
  - close
expect:
  out.csv: "a^b^c\n\"p^q\"^r^\"s\nt\"\n"
