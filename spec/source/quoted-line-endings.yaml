title: Line endings inside quotes are kept as they are
rules: [READ-2]
config: { source: csv }
existing:
  in.csv: "a,b\n\"1\n\n2\",\"3\r\n4\"\n\"5\r6\",x\n"
steps:
  - read: [{ a: "1\n\n2", b: "3\r\n4" }, { a: "5\r6", b: x }]
  - close
