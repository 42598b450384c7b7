title: Nested JSON keeps its commas, and is quoted only for the configured delimiter or a quote
rules: [QUOTE-1, CELL-6, DELIM-1]
config: { delimiter: 59 }
steps:
  - write:
      - { a: [1, 2], b: ["p;q", r] }
  - close
expect:
  out.csv: |
    a;b
    [1,2];"[""p;q"",""r""]"
