title: A string of only spaces or tabs is not an empty cell
rules: [CELL-2, QUOTE-5]
steps:
  - write:
      - { a: " ", b: "\t" }
      - { a: "\t ", b: "   " }
  - close
expect:
  out.csv: "a,b\n ,\t\n\t ,   \n"
