title: Huge numbers keep their value, however they are spelled
rules: [CELL-4]
steps:
  - write:
      - { a: 1e21, b: -1.5e100 }
      - { a: 6.02214076e23, b: 1.7976931348623157e308 }
  - close
expect:
  out.csv: "a,b\n1e21,-1.5e100\n6.02214076e23,1.7976931348623157e308\n"
