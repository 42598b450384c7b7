title: An object is one cell of compact JSON, with its nulls and booleans in JSON's spelling
rules: [CELL-6, QUOTE-1]
steps:
  - write:
      - { id: 1, m: { ok: true, u: null, v: [null, s, false] } }
  - close
expect:
  out.csv: |
    id,m
    1,"{""ok"":true,""u"":null,""v"":[null,""s"",false]}"
