title: Under warn a late field is dropped, named once, and the rest of its record is written
rules: [LATE-1, LATE-2]
config: { on_unknown_field: warn }
steps:
  - write: [{ id: 1, name: a }]
  - write: [{ id: 2, name: b, tier: gold }]
  - close
expect:
  out.csv: "id,name\n1,a\n2,b\n"
warnings: [{ mentions: [tier] }]
