title: Integers from 2^63 to 2^64 - 1 do not turn negative or round
rules: [CELL-4]
steps:
  - write:
      - { id: 1, n: 9223372036854775808 }
      - { id: 2, n: 18446744073709551615 }
  - close
expect:
  out.csv: "id,n\n1,9223372036854775808\n2,18446744073709551615\n"
