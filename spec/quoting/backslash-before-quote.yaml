title: A backslash escapes neither a quote nor the delimiter
rules: [QUOTE-1, CELL-2]
steps:
  - write:
      - { a: 'p\"q', b: 'r\,s' }
      - { a: 't,\', b: '\\"' }
  - close
expect:
  out.csv: |
    a,b
    "p\""q","r\,s"
    "t,\","\\"""
