title: A double that needs 16 or 17 digits keeps its value
rules: [CELL-4]
steps:
  - write:
      - { a: 0.30000000000000004, b: 1.0000000000000002 }
      - { a: 0.9999999999999999, b: -123456789.12345679 }
  - close
expect:
  out.csv: "a,b\n0.30000000000000004,1.0000000000000002\n0.9999999999999999,-123456789.12345679\n"
