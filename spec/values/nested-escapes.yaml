title: Quotes, backslashes and line breaks in nested strings and keys stay JSON escapes
rules: [CELL-6, QUOTE-1]
steps:
  - write:
      - { id: 1, m: { "k\"\n": "p\"q\\r\ns\r\tt" } }
  - close
expect:
  out.csv: |
    id,m
    1,"{""k\""\n"":""p\""q\\r\ns\r\tt""}"
