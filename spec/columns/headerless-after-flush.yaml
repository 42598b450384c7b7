title: Without a header, the columns outlast a flush and no header appears
rules: [COL-4, COL-3, FLUSH-2]
config: { write_headers: false }
steps:
  - write: [{ a: 1, b: 2 }]
  - flush
  - write: [{ b: 4, a: 3 }, { b: 5 }]
  - close
expect:
  out.csv: "1,2\n3,4\n,5\n"
