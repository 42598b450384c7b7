title: Integers keep their sign and trailing zeros, with no grouping or exponent
rules: [CELL-4]
steps:
  - write:
      - { a: -1, b: 100 }
      - { a: 1234567, b: -1000000 }
      - { a: 1700000000000, b: 1000000000000000 }
  - close
expect:
  out.csv: "a,b\n-1,100\n1234567,-1000000\n1700000000000,1000000000000000\n"
