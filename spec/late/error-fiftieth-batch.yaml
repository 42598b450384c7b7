title: The 50th batch is checked for late fields like the second
rules: [LATE-3]
config: { on_unknown_field: error }
steps:
  - repeat: 49
    steps:
      - write_json: '{"id":{n}}'
  - write: [{ id: 50, tier: gold }]
    error: { mentions: [tier] }
  - close
expect:
  out.csv: ["id\n", { repeat: 49, text: "{n}\n" }]
