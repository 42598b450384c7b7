title: Nested 64-bit integers and short decimals keep their digits and stay numbers
rules: [CELL-6, CELL-4]
steps:
  - write:
      - { id: 1, m: [0, -7, 0.1, 19.99, 9007199254740993] }
  - close
expect:
  out.csv: "id,m\n1,\"[0,-7,0.1,19.99,9007199254740993]\"\n"
