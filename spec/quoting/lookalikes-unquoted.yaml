# The second row's code points end in 22, 2C, 0A and 0D, and its UTF-8 holds A2, AC, 8A and 8D.
title: Characters that resemble a quote or comma, or share its low bits, are plain text
rules: [QUOTE-5, CELL-2]
steps:
  - write:
      - { a: "\u201Cbig\u201D box", b: "p\uFF0Cq\uFF02" }
      - { a: "\u0122\u012C", b: "\u010A\u010D" }
  - close
expect:
  out.csv: "a,b\n\u201Cbig\u201D box,p\uFF0Cq\uFF02\n\u0122\u012C,\u010A\u010D\n"
