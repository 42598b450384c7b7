title: A missing field is an empty cell, not the value from the row above or the next column
rules: [CELL-1, COL-3]
steps:
  - write:
      - { a: p, b: q, c: r }
      - { b: s, c: t }
      - { a: u, c: v }
      - { a: w, b: x }
  - close
expect:
  out.csv: "a,b,c\np,q,r\n,s,t\nu,,v\nw,x,\n"
