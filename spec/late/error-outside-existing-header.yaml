title: A first batch outside the existing header is refused, and the missing line ending is added once
rules: [LATE-3, APPEND-3, APPEND-5, BATCH-5]
config: { append: true, on_unknown_field: error }
existing:
  out.csv: "id,name\n1,a"
steps:
  - write: [{ id: 2, name: b, tier: gold }]
    error: { mentions: [tier] }
  - write: [{ id: 3, name: c }]
  - close
expect:
  out.csv: "id,name\n1,a\n3,c\n"
