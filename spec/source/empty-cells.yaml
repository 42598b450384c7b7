title: A row of empty cells is a record
rules: [READ-5]
config: { source: csv }
existing:
  in.csv: "a,b\n,\n1,x\n"
steps:
  - read: [{ a: "", b: "" }, { a: "1", b: x }]
  - close
