title: Integers and decimals in one column each keep their own spelling
rules: [CELL-4]
steps:
  - write:
      - { a: 1, b: 0.5 }
      - { a: 2.5, b: 3 }
      - { a: 4, b: 1.25 }
  - close
expect:
  out.csv: "a,b\n1,0.5\n2.5,3\n4,1.25\n"
