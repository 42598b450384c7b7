title: With the letter u as the delimiter, true is quoted, and false, null and U are not
rules: [QUOTE-1, CELL-3, DELIM-1]
config: { delimiter: 117 }
steps:
  - write:
      - { a: true, b: false, c: null, d: U }
  - close
expect:
  out.csv: "aubucud\n\"true\"ufalseuuU\n"
