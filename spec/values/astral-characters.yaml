title: Characters beyond U+FFFF are four bytes each, and joined emoji stay joined
rules: [CELL-2, ROW-2]
steps:
  - write:
      - { a: "\U0001F600", b: "\U0001F469\u200D\U0001F4BB\uFE0F" }
      - { a: "\U00010000", b: "\U00020BB7\U0010FFFF" }
  - close
expect:
  out.csv: ["a,b\n", { hex: "f0 9f 98 80" }, ",\U0001F469\u200D\U0001F4BB\uFE0F\n\U00010000,\U00020BB7\U0010FFFF\n"]
