title: With tabs, quotes and line breaks are quoted, not escaped with backslashes
rules: [DELIM-1, QUOTE-1]
config: { delimiter: 9 }
steps:
  - write:
      - { a: "p\"q", b: "r\ns", c: "t\ru", d: 'v\w' }
  - close
expect:
  out.csv: "a\tb\tc\td\n\"p\"\"q\"\t\"r\ns\"\t\"t\ru\"\tv\\w\n"
