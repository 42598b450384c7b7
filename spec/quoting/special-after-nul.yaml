title: A comma or quote that follows NUL is still found
rules: [QUOTE-1]
steps:
  - write:
      - { a: "p\0,q", b: "r\0\"s" }
  - close
expect:
  out.csv: "a,b\n\"p\0,q\",\"r\0\"\"s\"\n"
