title: Booleans are true and false in lower case
rules: [CELL-3]
steps:
  - write:
      - { a: true, b: false }
      - { a: false, b: true }
  - close
expect:
  out.csv: "a,b\ntrue,false\nfalse,true\n"
