title: Widening finds and keeps rows that end in CR
rules: [LATE-5, APPEND-4]
config: { append: true, on_unknown_field: widen }
existing:
  out.csv: "id,name\r1,a\r2,b\r"
steps:
  - write: [{ id: 3, tier: gold }]
  - close
expect:
  out.csv: "id,name,tier\r1,a,\r2,b,\r3,,gold\r"
