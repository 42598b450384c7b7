title: Values find their quoted column names after a flush, and rows still end in LF
rules: [QUOTE-2, COL-3, FLUSH-2]
steps:
  - write: [{ "a\r\nb": 1, "c,d": 2, 'e"f': 3 }]
  - flush
  - write: [{ 'e"f': 6, "c,d": 5, "a\r\nb": 4 }]
  - close
expect:
  out.csv: "\"a\r\nb\",\"c,d\",\"e\"\"f\"\n1,2,3\n4,5,6\n"
