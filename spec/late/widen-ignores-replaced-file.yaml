title: Widening before the first flush of a replace brings back nothing of the old file
rules: [LATE-4, REPLACE-1]
config: { on_unknown_field: widen }
existing:
  out.csv: "id\n8\n9\n"
steps:
  - write: [{ id: 1 }]
  - write: [{ id: 2, tier: gold }]
  - close
expect:
  out.csv: "id,tier\n1,\n2,gold\n"
