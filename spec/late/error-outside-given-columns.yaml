title: A first batch outside the given columns is refused, and the header is still written once
rules: [LATE-3, COL-6, BATCH-5]
config: { columns: [id, name], on_unknown_field: error }
steps:
  - write: [{ id: 1, tier: gold }]
    error: { mentions: [tier] }
  - write: [{ id: 2 }]
  - close
expect:
  out.csv: "id,name\n2,\n"
