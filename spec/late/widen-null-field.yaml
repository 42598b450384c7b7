title: A late field whose only value is null becomes a column
rules: [LATE-4, CELL-1]
config: { on_unknown_field: widen }
steps:
  - write: [{ id: 1 }]
  - write: [{ id: 2, tier: null }]
  - close
expect:
  out.csv: "id,tier\n1,\n2,\n"
