title: A field outside the given columns is dropped and named in the first batch
rules: [LATE-1, LATE-2, COL-6]
config: { columns: [id, name], on_unknown_field: warn }
steps:
  - write: [{ id: 1, name: a, tier: gold }]
  - close
expect:
  out.csv: "id,name\n1,a\n"
warnings: [{ mentions: [tier] }]
