title: Nested keys keep the order given, at every depth and in each record
rules: [CELL-6]
steps:
  - write:
      - { id: 1, m: { z: 1, a: [{ q: 2, b: 3 }] } }
      - { id: 2, m: { a: [{ b: 4, q: 5 }], z: 6 } }
  - close
expect:
  out.csv: |
    id,m
    1,"{""z"":1,""a"":[{""q"":2,""b"":3}]}"
    2,"{""a"":[{""b"":4,""q"":5}],""z"":6}"
