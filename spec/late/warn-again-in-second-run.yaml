title: Each run gives its own warning for the same late field
rules: [LATE-2]
config: { on_unknown_field: warn }
steps:
  - write: [{ id: 1 }]
  - write: [{ id: 2, tier: gold }]
  - close
  - open: {}
  - write: [{ id: 3 }]
  - write: [{ id: 4, tier: tin }]
  - close
expect:
  out.csv: "id\n3\n4\n"
warnings: [{ mentions: [tier], times: 2 }]
