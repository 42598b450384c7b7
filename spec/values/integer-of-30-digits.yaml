title: A 30-digit integer keeps its digits beside smaller ones
rules: [CELL-5]
steps:
  - write:
      - { id: 1, n: 9007199254740993 }
      - { id: 2, n: 18446744073709551615 }
      - { id: 3, n: 123456789012345678901234567890 }
  - close
expect:
  out.csv: "id,n\n1,9007199254740993\n2,18446744073709551615\n3,123456789012345678901234567890\n"
