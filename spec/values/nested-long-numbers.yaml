title: A nested number that no double can hold keeps its digits
rules: [CELL-5, CELL-6]
steps:
  - write:
      - { id: 1, m: { n: [123456789012345678901234567890, 0.1234567890123456789] } }
  - close
expect:
  out.csv: |
    id,m
    1,"{""n"":[123456789012345678901234567890,0.1234567890123456789]}"
