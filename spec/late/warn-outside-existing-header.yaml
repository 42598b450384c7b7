title: A field outside the existing header is dropped and named in the first batch
rules: [LATE-1, LATE-2, APPEND-3]
config: { append: true, on_unknown_field: warn }
existing:
  out.csv: "id,name\n1,a\n"
steps:
  - write: [{ id: 2, name: b, tier: gold }]
  - close
expect:
  out.csv: "id,name\n1,a\n2,b\n"
warnings: [{ mentions: [tier] }]
