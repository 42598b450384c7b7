title: A field that is late in many records, batches and flushes is warned of once
rules: [LATE-2, LATE-1, FLUSH-2]
config: { on_unknown_field: warn }
steps:
  - write: [{ id: 1 }]
  - flush
  - write: [{ id: 2, tier: a }, { id: 3, tier: b }]
  - write: [{ id: 4, tier: c }]
  - flush
  - write: [{ id: 5, tier: d }]
  - close
expect:
  out.csv: "id\n1\n2\n3\n4\n5\n"
warnings: [{ mentions: [tier] }]
