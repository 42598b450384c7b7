title: An empty record is a row of empty cells, even before any key is seen
rules: [ROW-1, ROW-2, COL-1]
steps:
  - write: [{}, { a: p, b: q, c: r }, {}, { a: s, b: t, c: u }, {}]
  - close
expect:
  out.csv: "a,b,c\n,,\np,q,r\n,,\ns,t,u\n,,\n"
