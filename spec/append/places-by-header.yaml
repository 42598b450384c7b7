title: Values are placed by the existing header, not by the records' key order
rules: [APPEND-3]
config: { append: true }
existing:
  out.csv: "qty,id\n10,1\n"
steps:
  - write: [{ id: 2, qty: 20 }]
  - close
expect:
  out.csv: "qty,id\n10,1\n20,2\n"
