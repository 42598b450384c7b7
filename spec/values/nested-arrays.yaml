title: An array is one cell, not joined, sorted, unwrapped or spread over rows
rules: [CELL-6, ROW-1]
steps:
  - write:
      - { id: 1, m: [3, 1, 2, 1] }
      - { id: 2, m: [7] }
      - { id: 3, m: [[0], [-4, 5]] }
  - close
expect:
  out.csv: |
    id,m
    1,"[3,1,2,1]"
    2,[7]
    3,"[[0],[-4,5]]"
