title: A different late field is still dropped once the warning has been given
rules: [LATE-1, LATE-2]
config: { on_unknown_field: warn }
steps:
  - write: [{ id: 1, name: a }]
  - write: [{ id: 2, name: b, tier: gold }]
  - write: [{ id: 3, vendor: acme }]
  - close
expect:
  out.csv: "id,name\n1,a\n2,b\n3,\n"
warnings: [{ mentions: [tier] }]
