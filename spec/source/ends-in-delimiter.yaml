title: A file that ends in a delimiter ends in an empty value
rules: [READ-2]
config: { source: csv }
existing:
  in.csv: "a,b\n1,"
steps:
  - read: [{ a: "1", b: "" }]
  - close
