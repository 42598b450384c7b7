title: Keys that differ only in spacing are different columns, and are not trimmed
rules: [COL-5, QUOTE-5, CELL-2]
steps:
  - write:
      - { " a": 1, a: 2, "a ": 3, "a b": 4, a_b: 5, "b ": 6 }
  - close
expect:
  out.csv: " a,a,a ,a b,a_b,b \n1,2,3,4,5,6\n"
