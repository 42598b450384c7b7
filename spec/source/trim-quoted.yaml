title: Under `trim`, spaces may stand around a quoted cell
rules: [READ-4]
config: { source: csv, trim: true }
existing:
  in.csv: "\"a\" , \"b\"\n 1,\t\"x, \"\"y\"\"\nz\"  \n2, 5\" nail\n"
steps:
  - read: [{ a: "1", b: "x, \"y\"\nz" }, { a: "2", b: '5" nail' }]
  - close
