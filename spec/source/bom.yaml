title: A byte order mark is not part of the first name, quoted or not
rules: [SAVED-2]
config: { source: csv }
existing:
  in.csv: "\ufeff\"a\",b\n1,x\n2,y\n"
steps:
  - read: [{ a: "1", b: x }, { a: "2", b: y }]
  - close
