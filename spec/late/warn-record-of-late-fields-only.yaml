title: A record whose every field is dropped is still a row
rules: [LATE-1, ROW-1, QUOTE-3]
config: { on_unknown_field: warn }
steps:
  - write: [{ id: 1 }]
  - write: [{ tier: gold }, { id: 3 }]
  - close
expect:
  out.csv: "id\n1\n\"\"\n3\n"
warnings: [{ mentions: [tier] }]
