title: Strings of digits keep their zeros, signs and length
rules: [CELL-2]
steps:
  - write:
      - { code: "007", phone: "+15550100" }
      - { code: "00", phone: "-0" }
      - { code: "01234", phone: "123456789012345678901234567890" }
  - close
expect:
  out.csv: "code,phone\n007,+15550100\n00,-0\n01234,123456789012345678901234567890\n"
