title: A first column name that starts with U+FEFF is quoted and kept
rules: [QUOTE-4, COL-5]
steps:
  - write:
      - { "\uFEFFa": 1, "\uFEFFb": 2 }
  - close
expect:
  out.csv: "\"\uFEFFa\",\uFEFFb\n1,2\n"
