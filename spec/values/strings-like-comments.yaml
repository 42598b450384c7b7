title: A row that starts like a comment is a row, and is not quoted
rules: [CELL-2, ROW-1, QUOTE-5]
steps:
  - write:
      - { a: "# p", b: "q # r" }
      - { a: "// s", b: "-- t" }
  - close
expect:
  out.csv: "a,b\n# p,q # r\n// s,-- t\n"
