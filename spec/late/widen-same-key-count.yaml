title: A late field that stands where a column would gets a column of its own
rules: [LATE-4, COL-3]
config: { on_unknown_field: widen }
steps:
  - write: [{ id: 1, name: a }]
  - write: [{ id: 2, name: b }, { id: 3, tier: gold }, { id: 4, name: d }]
  - close
expect:
  out.csv: "id,name,tier\n1,a,\n2,b,\n3,,gold\n4,d,\n"
