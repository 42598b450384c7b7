title: An empty array or object is not an empty cell, at any depth
rules: [CELL-6]
steps:
  - write:
      - { a: [], b: {}, c: [null] }
      - { a: [[]], b: { k: {} }, c: [""] }
  - close
expect:
  out.csv: |
    a,b,c
    [],{},[null]
    [[]],"{""k"":{}}","[""""]"
