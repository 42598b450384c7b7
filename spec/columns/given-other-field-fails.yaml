title: Under error, a field outside the given columns fails the first batch
rules: [COL-6, LATE-3]
config: { columns: [id, name], on_unknown_field: error }
steps:
  - write: [{ id: 1, name: p, tier: gold }]
    error: { mentions: [tier] }
  - write: [{ id: 2 }]
  - close
expect:
  out.csv: "id,name\n2,\n"
