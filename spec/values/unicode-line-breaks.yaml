title: U+0085, U+2028 and U+2029 are not line endings
rules: [CELL-2, QUOTE-5]
steps:
  - write:
      - { a: "p\u0085q", b: "r\u2028s" }
      - { a: "\u2029t", b: "u\u0085" }
  - close
expect:
  out.csv: "a,b\np\u0085q,r\u2028s\n\u2029t,u\u0085\n"
