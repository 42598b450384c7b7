title: A gap in a column of integers is empty, and does not turn the others into decimals
rules: [CELL-1, CELL-4]
steps:
  - write:
      - { id: 1, n: 10 }
      - { id: 2, n: null }
      - { id: 3 }
      - { id: 4, n: 40 }
  - close
expect:
  out.csv: "id,n\n1,10\n2,\n3,\n4,40\n"
