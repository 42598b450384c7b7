title: CRLF leaves no CR in a name or value
rules: [READ-2]
config: { source: csv }
existing:
  in.csv: "a,b\r\n1,x\r\n2,\"y\"\r\n"
steps:
  - read: [{ a: "1", b: x }, { a: "2", b: y }]
  - close
