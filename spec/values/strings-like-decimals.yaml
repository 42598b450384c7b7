title: Strings that could be parsed as numbers keep their spelling
rules: [CELL-2]
steps:
  - write:
      - { a: "1.50", b: "0x1F" }
      - { a: "1e3", b: "1_000" }
      - { a: ".5", b: "12E45" }
      - { a: "2.0", b: "50%" }
  - close
expect:
  out.csv: "a,b\n1.50,0x1F\n1e3,1_000\n.5,12E45\n2.0,50%\n"
