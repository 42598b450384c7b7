title: A field that becomes a column is not warned of
rules: [LATE-2, LATE-4]
warnings: [{ mentions: [premium_tier], times: 0 }]
config: { on_unknown_field: widen }
steps:
  - write: [{ id: 1 }]
  - write: [{ id: 2, premium_tier: gold }]
  - close
expect:
  out.csv: "id,premium_tier\n1,\n2,gold\n"
