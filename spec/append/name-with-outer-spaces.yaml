title: A header name with spaces around it is not trimmed to find its field
rules: [APPEND-3, COL-5]
config: { append: true }
existing:
  out.csv: "a, b \n1,2\n"
steps:
  - write: [{ a: 3, " b ": 4 }]
  - close
expect:
  out.csv: "a, b \n1,2\n3,4\n"
