title: Null and missing fields in a later batch take nothing from the batch before
rules: [CELL-1, COL-3]
steps:
  - write: [{ a: p, b: q, c: r }]
  - write: [{ b: s }, { a: null, b: t, c: null }]
  - close
expect:
  out.csv: "a,b,c\np,q,r\n,s,\n,t,\n"
