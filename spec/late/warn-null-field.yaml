title: A late field is warned of even when its value is null
rules: [LATE-2]
config: { on_unknown_field: warn }
steps:
  - write: [{ id: 1 }]
  - write: [{ id: 2, tier: null }]
  - close
expect:
  out.csv: "id\n1\n2\n"
warnings: [{ mentions: [tier] }]
