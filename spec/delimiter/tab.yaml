title: With tabs, a tab in a cell is quoted and a comma is not
rules: [DELIM-1, QUOTE-1]
config: { delimiter: 9 }
steps:
  - write:
      - { a: "p\tq", b: "r,s", c: t u }
  - close
expect:
  out.csv: "a\tb\tc\n\"p\tq\"\tr,s\tt u\n"
