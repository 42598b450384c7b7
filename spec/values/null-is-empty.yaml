title: A null is an empty cell in the first, a middle or the last column
rules: [CELL-1]
steps:
  - write:
      - { a: p, b: q, c: r }
      - { a: null, b: s, c: t }
      - { a: u, b: null, c: v }
      - { a: w, b: x, c: null }
  - close
expect:
  out.csv: "a,b,c\np,q,r\n,s,t\nu,,v\nw,x,\n"
