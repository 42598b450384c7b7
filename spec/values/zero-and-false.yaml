title: Zero and false are values, not empty cells
rules: [CELL-4, CELL-3]
steps:
  - write:
      - { a: 0, b: false, c: 0 }
      - { a: 7, b: true, c: 0 }
  - close
expect:
  out.csv: "a,b,c\n0,false,0\n7,true,0\n"
