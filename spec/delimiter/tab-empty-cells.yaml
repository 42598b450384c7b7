title: Tabs around empty cells are not trimmed from a row
rules: [DELIM-1, ROW-2]
config: { delimiter: 9 }
steps:
  - write:
      - { a: p, b: null, c: null }
      - { a: null, b: null, c: q }
      - { a: null, b: null, c: null }
  - close
expect:
  out.csv: "a\tb\tc\np\t\t\n\t\tq\n\t\t\n"
