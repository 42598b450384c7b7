title: Trailing zeros and small exponents may be respelled, but the value stays
rules: [CELL-4]
steps:
  - write:
      - { a: 100.0, b: 1E3 }
      - { a: 2.50, b: 1.5e+10 }
      - { a: 0.0, b: 25e-1 }
  - close
expect:
  out.csv: "a,b\n100.0,1E3\n2.50,1.5e+10\n0.0,25e-1\n"
