title: A backslash can be the delimiter, and escapes nothing
rules: [DELIM-1, QUOTE-1]
config: { delimiter: 92 }
steps:
  - write:
      - { a: 'p\q', b: nr, c: 's"t' }
  - close
expect:
  out.csv: |
    a\b\c
    "p\q"\nr\"s""t"
