title: A field outside the existing header widens the rows of earlier runs, in the header's order
rules: [LATE-4, APPEND-3]
config: { append: true, on_unknown_field: widen }
existing:
  out.csv: "name,id\na,1\nb,2\n"
steps:
  - write: [{ id: 3, tier: gold }]
  - close
expect:
  out.csv: "name,id,tier\na,1,\nb,2,\n,3,gold\n"
