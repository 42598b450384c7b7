title: Without write_headers the file starts with the first record
rules: [COL-4]
config: { write_headers: false }
steps:
  - write: [{ a: 1, b: 2 }, { a: 3, b: 4 }]
  - close
expect:
  out.csv: "1,2\n3,4\n"
