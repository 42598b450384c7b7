version: 1
title: A late field fails its batch
rules: [LATE-3]
config: { on_unknown_field: error, append: true }
may_refuse: true
existing:
  out.csv: { text: "id\n0\n", mode: "640" }
steps:
  - write_json: { repeat: 2, text: '{"id":{n}}' }
  - flush
  - check: { out.csv: "id\n0\n1\n2\n" }
  - write: [{ id: 3, tier: gold }]
    error: { mentions: [tier] }
  - close
expect:
  out.csv: { one_of: [{ acknowledged: true }] }
