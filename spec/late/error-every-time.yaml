title: A late field is refused each time it comes, and so is a different one
rules: [LATE-3, BATCH-5]
config: { on_unknown_field: error }
steps:
  - write: [{ id: 1 }]
  - write: [{ id: 2, tier: gold }]
    error: { mentions: [tier] }
  - write: [{ id: 2, tier: gold }]
    error: { mentions: [tier] }
  - write: [{ id: 3 }]
  - write: [{ id: 4, vendor: acme }]
    error: { mentions: [vendor] }
  - close
expect:
  out.csv: "id\n1\n3\n"
