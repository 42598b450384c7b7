title: Each value is written by its own type, not by its column's first
rules: [CELL-2, CELL-3, CELL-4, CELL-6]
steps:
  - write:
      - { id: 1, v: 7 }
      - { id: 2, v: text }
      - { id: 3, v: true }
      - { id: 4, v: [8] }
      - { id: 5, v: 2.5 }
  - close
expect:
  out.csv: "id,v\n1,7\n2,text\n3,true\n4,[8]\n5,2.5\n"
