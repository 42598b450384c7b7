title: Leading, trailing and repeated spaces are kept, at the ends of a row too
rules: [CELL-2, QUOTE-5]
steps:
  - write:
      - { a: " p", b: "q  r", c: "s " }
      - { a: "t  ", b: " u ", c: "  v" }
  - close
expect:
  out.csv: "a,b,c\n p,q  r,s \nt  , u ,  v\n"
