title: No-break spaces, zero-width marks, U+FFFD and noncharacters are kept
rules: [CELL-2]
steps:
  - write:
      - { a: "\u00A0p\u00A0", b: "\u200Bq\u00AD\u202E" }
      - { a: "\u3000r\u3000", b: "\uFFFD\uFFFE\uFFFF\uE000" }
  - close
expect:
  out.csv: "a,b\n\u00A0p\u00A0,\u200Bq\u00AD\u202E\n\u3000r\u3000,\uFFFD\uFFFE\uFFFF\uE000\n"
