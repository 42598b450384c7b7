title: A late field in the last of 12,000 records is warned of
rules: [LATE-2, LATE-1]
config: { on_unknown_field: warn }
steps:
  - write: [{ id: 0 }]
  - write_json: [{ repeat: 11999, text: '{"id":{n}}' }, '{"id":12000,"tier":"gold"}']
  - close
expect:
  out.csv: ["id\n", { repeat: 12001, from: 0, text: "{n}\n" }]
warnings: [{ mentions: [tier] }]
