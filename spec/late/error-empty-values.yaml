title: A late field is refused when its value is null, an empty string or an empty object
rules: [LATE-3]
config: { on_unknown_field: error }
steps:
  - write: [{ id: 1 }]
  - write: [{ id: 2, tier: null }]
    error: { mentions: [tier] }
  - write: [{ id: 3, vendor: "" }]
    error: { mentions: [vendor] }
  - write: [{ id: 4, zipcode: {} }]
    error: { mentions: [zipcode] }
  - close
expect:
  out.csv: "id\n1\n"
