title: A lone CR is quoted and kept, although rows end in LF
rules: [QUOTE-1, CELL-2]
steps:
  - write:
      - { a: p, b: "up\rdown" }
      - { a: "\rq", b: "r\r" }
      - { a: "\r", b: s }
  - close
expect:
  out.csv: "a,b\np,\"up\rdown\"\n\"\rq\",\"r\r\"\n\"\r\",s\n"
