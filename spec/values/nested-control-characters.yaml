title: Control characters in a nested string are escaped, so the cell is valid JSON
rules: [CELL-6]
steps:
  - write:
      - { id: 1, m: ["\0\x01\x12"] }
  - close
expect:
  out.csv: |
    id,m
    1,"[""\u0000\u0001\u0012""]"
