title: A closing bracket can be the delimiter, and then even an empty array is quoted
rules: [DELIM-1, QUOTE-1, CELL-6]
config: { delimiter: 93 }
steps:
  - write:
      - { a: "p]q", b: r, c: [], d: {} }
  - close
expect:
  out.csv: "a]b]c]d\n\"p]q\"]r]\"[]\"]{}\n"
