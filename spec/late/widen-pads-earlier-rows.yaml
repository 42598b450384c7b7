title: Under widen a late field becomes the last column and earlier rows are padded
rules: [LATE-4]
config: { on_unknown_field: widen }
steps:
  - write: [{ id: 1, name: a }]
  - write: [{ id: 2, name: b, tier: gold }]
  - close
expect:
  out.csv: "id,name,tier\n1,a,\n2,b,gold\n"
