title: A backslash and a t mean a tab, not two characters
rules: [DELIM-3]
needs: [config_validation]
config: { delimiter: '\t' }
steps:
  - write:
      - { a: 1, b: 2 }
  - close
expect:
  out.csv: "a\tb\n1\t2\n"
