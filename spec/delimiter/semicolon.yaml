title: Semicolons separate the header and the rows, and decimals keep their point
rules: [DELIM-1, CELL-4]
config: { delimiter: 59 }
steps:
  - write:
      - { "caf\u00E9": "\u00E9", n: 1.5 }
  - close
expect:
  out.csv: "caf\u00E9;n\n\u00E9;1.5\n"
