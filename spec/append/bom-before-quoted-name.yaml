title: A quote just after the byte order mark opens the first name
rules: [APPEND-3, APPEND-1]
config: { append: true }
existing:
  out.csv: "\uFEFF\"b,c\",a\n1,2\n"
steps:
  - write: [{ a: 4, "b,c": 3 }]
  - close
expect:
  out.csv: "\uFEFF\"b,c\",a\n1,2\n3,4\n"
