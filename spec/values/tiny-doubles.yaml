title: Tiny numbers do not become zero, however they are spelled
rules: [CELL-4]
steps:
  - write:
      - { a: 1e-7, b: 0.00001234 }
      - { a: -2.5e-20, b: 5e-324 }
  - close
expect:
  out.csv: "a,b\n1e-7,0.00001234\n-2.5e-20,5e-324\n"
