title: A column name with LF, CR or CRLF is quoted and kept
rules: [QUOTE-2, COL-5, QUOTE-1]
steps:
  - write:
      - { "a\nb": 1, "c\rd": 2, "e\r\n": 3 }
  - close
expect:
  out.csv: "\"a\nb\",\"c\rd\",\"e\r\n\"\n1,2,3\n"
