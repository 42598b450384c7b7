# U+00E9 is C3 A9, and the delimiter is A9.
title: A cell is quoted when one byte of a character is the delimiter
rules: [QUOTE-1, DELIM-1]
config: { delimiter: 169 }
may_refuse: true
steps:
  - write:
      - { a: "\u00E9", b: q }
  - close
expect:
  out.csv: [a, { hex: a9 }, "b\n\"\u00E9\"", { hex: a9 }, "q\n"]
