title: Widening does not trim, retype, unescape or skip earlier cells and rows
rules: [LATE-5, CELL-2]
config: { on_unknown_field: widen }
steps:
  - write:
      - { a: "007", b: " padded " }
      - { a: "#note", b: "1.50" }
      - { a: null, b: null }
      - { a: "NA", b: "é😀" }
      - { a: "x,\\", b: "\\n" }
      - { a: a, b: b }
  - flush
  - write: [{ c: 1 }]
  - close
expect:
  out.csv: "a,b,c\n007, padded ,\n#note,1.50,\n,,\nNA,é😀,\n\"x,\\\",\\n,\na,b,\n,,1\n"
