title: U+FEFF inside the quotes of the first name belongs to the name
rules: [APPEND-3, QUOTE-4]
config: { append: true }
existing:
  out.csv: "\"\uFEFFid\",id\n1,2\n"
steps:
  - write: [{ id: 4, "\uFEFFid": 3 }]
  - close
expect:
  out.csv: "\"\uFEFFid\",id\n1,2\n3,4\n"
