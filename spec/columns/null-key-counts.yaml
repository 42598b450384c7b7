title: A key that is only ever null is a column, in the first record or a later one
rules: [COL-1]
steps:
  - write:
      - { a: p, b: null }
      - { a: q, b: null, c: null }
  - close
expect:
  out.csv: "a,b,c\np,,\nq,,\n"
