title: U+FEFF anywhere but the start of the file is kept and not quoted
rules: [QUOTE-5, QUOTE-4, CELL-2]
steps:
  - write:
      - { a: "\uFEFFp", b: "\uFEFF" }
      - { a: "q\uFEFF", b: "r\uFEFFs" }
  - close
expect:
  out.csv: "a,b\n\uFEFFp,\uFEFF\nq\uFEFF,r\uFEFFs\n"
