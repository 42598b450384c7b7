title: Without a header, the columns option still sets the order, after a flush too
rules: [COL-6, COL-4]
config: { columns: [b, c, a], write_headers: false }
steps:
  - write: [{ a: 1, b: 2 }]
  - flush
  - write: [{ a: 3, b: 4, c: 5 }]
  - close
expect:
  out.csv: "2,,1\n4,5,3\n"
