title: An empty string beside other cells is not quoted
rules: [QUOTE-5, CELL-2]
steps:
  - write:
      - { a: "", b: p, c: "" }
      - { a: q, b: "", c: r }
      - { a: "", b: "", c: "" }
  - close
expect:
  out.csv: "a,b,c\n,p,\nq,,r\n,,\n"
