title: Inside quotes, spaces and multi-byte characters are kept as they are
rules: [QUOTE-1, CELL-2]
steps:
  - write:
      - { a: " p, q ", b: "\u00E9\"\u20AC\"\U0001F600" }
      - { a: "\U0001F600,e\u0301", b: "\tr \n s\t" }
  - close
expect:
  out.csv: "a,b\n\" p, q \",\"\u00E9\"\"\u20AC\"\"\U0001F600\"\n\"\U0001F600,e\u0301\",\"\tr \n s\t\"\n"
