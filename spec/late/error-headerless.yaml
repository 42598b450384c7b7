title: A late field is refused when no header is written
rules: [LATE-3, COL-4]
config: { write_headers: false, on_unknown_field: error }
steps:
  - write: [{ id: 1, name: a }]
  - write: [{ id: 2, tier: gold }]
    error: { mentions: [tier] }
  - write: [{ name: c, id: 3 }]
  - close
expect:
  out.csv: "1,a\n3,c\n"
