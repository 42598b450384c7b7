title: In a file whose last row ends otherwise, new rows end as the first row does
rules: [APPEND-4]
may_refuse: true
config: { append: true }
existing:
  out.csv: "a\r\n1\n2\n"
steps:
  - write: [{ a: 3 }]
  - close
expect:
  out.csv: "a\r\n1\n2\n3\r\n"
