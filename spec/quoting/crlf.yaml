title: CRLF inside a cell stays CRLF, and changes no row's ending
rules: [QUOTE-1, CELL-2]
steps:
  - write:
      - { a: "p\r\nq", b: "r\r\n" }
      - { a: "s\n\rt", b: u }
  - close
expect:
  out.csv: "a,b\n\"p\r\nq\",\"r\r\n\"\n\"s\n\rt\",u\n"
