title: A widened file keeps its permissions
rules: [LATE-5]
config: { append: true, on_unknown_field: widen }
existing:
  out.csv: { text: "id\n1\n", mode: "660" }
steps:
  - write: [{ id: 2, tier: gold }]
  - close
expect:
  out.csv: { text: "id,tier\n1,\n2,gold\n", mode: "660" }
