title: NUL, tab and backslash in a name are written raw
rules: [COL-5, QUOTE-5]
steps:
  - write:
      - { "a\0b": 1, "a\0c": 2, "d\te": 3, 'f\n': 4 }
  - close
expect:
  out.csv: "a\0b,a\0c,d\te,f\\n\n1,2,3,4\n"
