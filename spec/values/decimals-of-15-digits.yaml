title: Decimals are not cut to single precision or to a fixed number of places
rules: [CELL-4]
steps:
  - write:
      - { a: 3.14159265358979, b: 16777217.5 }
      - { a: 0.123456789012, b: -1234567890.12345 }
  - close
expect:
  out.csv: "a,b\n3.14159265358979,16777217.5\n0.123456789012,-1234567890.12345\n"
