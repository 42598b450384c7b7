title: A late field is refused in a record with as many keys as there are columns, or fewer
rules: [LATE-3]
config: { on_unknown_field: error }
steps:
  - write: [{ id: 1, name: a }]
  - write: [{ id: 2, name: b }, { id: 3, tier: gold }]
    error: { mentions: [tier] }
  - write: [{ vendor: acme }]
    error: { mentions: [vendor] }
  - close
expect:
  out.csv: "id,name\n1,a\n"
