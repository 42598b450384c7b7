title: Byte 0 is a delimiter, not a request for the default
rules: [DELIM-1, QUOTE-1]
config: { delimiter: 0 }
steps:
  - write:
      - { a: "p\0q", b: "r,s" }
  - close
expect:
  out.csv: "a\0b\n\"p\0q\"\0r,s\n"
