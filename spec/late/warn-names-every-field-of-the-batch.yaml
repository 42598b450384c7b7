title: Each late field of the first such batch is named, whichever record holds it
rules: [LATE-2, LATE-1]
config: { on_unknown_field: warn }
steps:
  - write: [{ id: 1 }]
  - write: [{ id: 2, tier: gold, vendor: acme }, { id: 3 }, { id: 4, zipcode: 90 }]
  - close
expect:
  out.csv: "id\n1\n2\n3\n4\n"
warnings: [{ mentions: [tier] }, { mentions: [vendor] }, { mentions: [zipcode] }]
