title: Records of equal size with different keys share one header
rules: [COL-1, COL-3]
steps:
  - write:
      - { a: p, b: q }
      - { a: r, c: s }
      - { d: t, e: u }
  - close
expect:
  out.csv: "a,b,c,d,e\np,q,,,\nr,,s,,\n,,,t,u\n"
