title: A cell with a comma is quoted in any column and any row, and its neighbours are not
rules: [QUOTE-1]
steps:
  - write:
      - { a: "p,q", b: r, c: s }
      - { a: t, b: ",u", c: v }
      - { a: w, b: x, c: "y," }
      - { a: ",", b: ",,", c: "z,z,z" }
  - close
expect:
  out.csv: |
    a,b,c
    "p,q",r,s
    t,",u",v
    w,x,"y,"
    ",",",,","z,z,z"
