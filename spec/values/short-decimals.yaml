title: Short decimals keep their spelling, with no padding or binary noise
rules: [CELL-4]
steps:
  - write:
      - { a: 0.1, b: -4.5 }
      - { a: 19.99, b: -0.25 }
      - { a: 100.05, b: 0.001 }
  - close
expect:
  out.csv: "a,b\n0.1,-4.5\n19.99,-0.25\n100.05,0.001\n"
