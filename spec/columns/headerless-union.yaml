title: Without a header, columns are still the union and values are still placed by key
rules: [COL-1, COL-3, COL-4]
config: { write_headers: false }
steps:
  - write: [{ a: 1, b: 2 }, { c: 5, b: 4, a: 3 }, { c: 6 }]
  - close
expect:
  out.csv: "1,2,\n3,4,5\n,,6\n"
