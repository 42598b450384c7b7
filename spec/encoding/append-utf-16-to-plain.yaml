title: A file with no mark takes no UTF-16 rows
rules: [ENC-3]
config: { encoding: utf-16le, append: true }
must_refuse: true
existing:
  out.csv: "a\n1\n"
steps:
  - write: [{ a: é }]
  - close
