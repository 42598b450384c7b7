title: A header whose only name is empty is a pair of quotes
rules: [QUOTE-2, QUOTE-3, COL-5]
steps:
  - write:
      - { "": p }
  - close
expect:
  out.csv: "\"\"\np\n"
