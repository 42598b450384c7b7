title: A record of nulls is a row of empty cells, first, last or between
rules: [ROW-1, CELL-1]
steps:
  - write:
      - { a: null, b: null }
      - { a: p, b: q }
      - { a: null, b: null }
      - { a: r, b: s }
      - { a: null, b: null }
  - close
expect:
  out.csv: "a,b\n,\np,q\n,\nr,s\n,\n"
