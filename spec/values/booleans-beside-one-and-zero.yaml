title: In one column, true stays apart from 1 and false from 0
rules: [CELL-3, CELL-4]
steps:
  - write:
      - { a: true, b: 0 }
      - { a: 1, b: false }
      - { a: false, b: 1 }
      - { a: 0, b: true }
  - close
expect:
  out.csv: "a,b\ntrue,0\n1,false\nfalse,1\n0,true\n"
