title: Line breaks inside cells are not turned into CRLF, and the mark stands outside a quoted name
rules: [SHEET-1, QUOTE-1, QUOTE-2]
config: { spreadsheet: true }
steps:
  - write:
      - { "a,b": "p\nq", c: "r\r\ns", d: "t\ru" }
  - close
expect:
  out.csv: "\uFEFF\"a,b\",c,d\r\n\"p\nq\",\"r\r\ns\",\"t\ru\"\r\n"
