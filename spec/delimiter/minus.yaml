title: With a minus as the delimiter, negative numbers are quoted
rules: [QUOTE-1, DELIM-1]
config: { delimiter: 45 }
steps:
  - write:
      - { a: -1, b: 2, c: -0.5, d: "p q!" }
  - close
expect:
  out.csv: "a-b-c-d\n\"-1\"-2-\"-0.5\"-p q!\n"
