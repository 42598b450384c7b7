title: A last row with no line ending is padded and ended when the file is widened
rules: [LATE-4, APPEND-5]
config: { append: true, on_unknown_field: widen }
existing:
  out.csv: "id,name\n1,a\n2,b"
steps:
  - write: [{ id: 3, tier: gold }]
  - close
expect:
  out.csv: "id,name,tier\n1,a,\n2,b,\n3,,gold\n"
